// Any text: each line goes to whichever of the log and dump readers knows it.

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/input/tilings/bare_dumps.hpp"
#include "tilingcalc/input/tilings/fault_log.hpp"
#include "tilingcalc/input/tilings/field_log.hpp"
#include "tilingcalc/input/tilings/read_tilings.hpp"

namespace tilingcalc {

void read_text_tilings(std::istream& input, const std::string& source, const Offset& offset, const TakeEntry& take) {
  bool any = false;
  const TakeEntry count = [&](TilingEntry entry) {
    any = true;
    take(std::move(entry));
  };
  FieldLog fields(count);
  FaultLog faults(offset, count);
  BareDumps dumps(offset, count);
  LineReader lines(input, source);
  for (Line line; lines.next(line);) {
    if (trim(line.text).empty()) continue;
    if (faults.read(line) || fields.read(line)) {
      dumps.finish();
    } else {
      dumps.read(line);
    }
  }
  fields.finish();
  faults.finish();
  dumps.finish();
  if (any) return;
  if (const auto& miss = dumps.near_miss())
    throw InputError(place_in(source, miss->line), miss->record.findings[0].message);
  throw InputError(source,
                   "no tiling was found: expected JSON or CSV with tiling fields, `MatmulTiling: M = ...` or "
                   "`tiling.M = ...` lines, or tiling data as numbers, hex or raw bytes");
}

}  // namespace tilingcalc
