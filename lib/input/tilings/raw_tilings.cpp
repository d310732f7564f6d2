// Tiling data as the bytes that a kernel takes.

#include <istream>

#include "tilingcalc/core/encoding.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/limits.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/input/tilings/locate.hpp"
#include "tilingcalc/input/tilings/read_tilings.hpp"

namespace tilingcalc {

void read_raw_tilings(std::istream& input, const std::string& source, const Offset& offset, const TakeEntry& take) {
  std::string bytes;
  std::array<char, 16384> chunk;
  while (const std::streamsize count = input.rdbuf()->sgetn(chunk.data(), chunk.size())) {
    bytes.append(chunk.data(), count);
    if (bytes.size() > limits::kFileBytes) {
      throw InputError(source, "raw tiling data is larger than the limit of " + format_bytes(limits::kFileBytes));
    }
  }
  locate_tilings({{std::move(bytes)}}, offset, {}, [&](TilingEntry entry) {
    if (!entry.unreadable) return take(std::move(entry));
    throw InputError(
        source, entry.record.findings[0].message + " (it was read as raw bytes; " + std::string(kEncodingAdvice) + ")");
  });
}

}  // namespace tilingcalc
