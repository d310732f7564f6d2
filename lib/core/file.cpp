#include "tilingcalc/core/file.hpp"

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/files_read.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/core/text.hpp"

namespace tilingcalc {

std::string source_name(const std::string& path) { return path == "-" ? "standard input" : printable(path); }

std::string read_file(const std::string& path, size_t limit) {
  const auto close = [](FILE* open) { open == stdin || std::fclose(open); };
  const std::unique_ptr<FILE, decltype(close)> file(path == "-" ? stdin : std::fopen(path.c_str(), "rb"), close);
  if (file) note_file_read(fileno(file.get()));
  std::string content;
  std::array<char, 16384> chunk;
  while (file && std::feof(file.get()) == 0 && std::ferror(file.get()) == 0) {
    content.append(chunk.data(), std::fread(chunk.data(), 1, chunk.size(), file.get()));
    if (content.size() > limit) throw InputError(source_name(path), "larger than the limit of " + format_bytes(limit));
  }
  if (!file || std::ferror(file.get()) != 0)
    throw InputError(source_name(path), std::generic_category().message(errno));
  return content;
}

}  // namespace tilingcalc
