// Tiling data as the bytes that a kernel takes.

#include <istream>

#include "tilingcalc/core/encoding.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/limits.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/input/readers.hpp"
#include "tilingcalc/input/tilings/locate.hpp"

namespace tilingcalc {

void read_raw(std::istream& input, const Reading& reading) {
  const std::string& source = reading.source;
  std::string bytes;
  std::array<char, 16384> chunk;
  while (const std::streamsize count = input.rdbuf()->sgetn(chunk.data(), chunk.size())) {
    bytes.append(chunk.data(), count);
    if (bytes.size() > limits::kFileBytes) {
      throw InputError(source, "raw tiling data is larger than the limit of " + format_bytes(limits::kFileBytes));
    }
  }
  locate_tilings({{std::move(bytes)}}, reading.offset, {}, [&](Case entry) {
    if (entry.error.empty()) return reading.take(std::move(entry));
    throw InputError(source, entry.error + " (it was read as raw bytes; " + std::string(kEncodingAdvice) + ")");
  });
}

}  // namespace tilingcalc
