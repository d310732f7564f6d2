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

void refuse_packed_file(std::string_view start, std::string_view source) {
  constexpr auto kKinds = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"SQLite format 3", "an SQLite database, such as the profiler's; give its kernel_details.csv or op_summary CSV"},
      {"PK\x03\x04", "an xlsx workbook or a zip archive; save the sheet as CSV, or unpack it"},
      {"\xd0\xcf\x11\xe0", "an xls workbook; save the sheet as CSV"},
      {"\x1f\x8b\x08", "a gzip file; unpack it, or pipe it in from zcat"},
      {"\x28\xb5\x2f\xfd", "a zstd file; unpack it"},
      {"\xfd\x37zXZ", "an xz file; unpack it"},
      {"BZh9", "a bzip2 file; unpack it"},
  });
  for (const auto& [magic, kind] : kKinds) {
    if (start.starts_with(magic)) throw InputError(source, "this is " + std::string(kind));
  }
}

std::string read_file(const std::string& path, size_t limit) {
  const auto close = [](FILE* open) { open == stdin || std::fclose(open); };
  const std::unique_ptr<FILE, decltype(close)> file(path == "-" ? stdin : std::fopen(path.c_str(), "rb"), close);
  if (file) note_file_read(fileno(file.get()));
  std::string content;
  std::array<char, 16384> chunk;
  while (file && std::feof(file.get()) == 0 && std::ferror(file.get()) == 0) {
    content.append(chunk.data(), std::fread(chunk.data(), 1, chunk.size(), file.get()));
    refuse_packed_file(content, source_name(path));
    if (content.size() > limit) throw InputError(source_name(path), "larger than the limit of " + format_bytes(limit));
  }
  if (!file || std::ferror(file.get()) != 0)
    throw InputError(source_name(path), std::generic_category().message(errno));
  return content;
}

}  // namespace tilingcalc
