// Any text: each line goes to whichever of the log and dump readers knows it.

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/input/tilings/bare_dumps.hpp"
#include "tilingcalc/input/tilings/fault_log.hpp"
#include "tilingcalc/input/tilings/field_lists.hpp"
#include "tilingcalc/input/tilings/loose_fields.hpp"
#include "tilingcalc/input/tilings/read_tilings.hpp"

namespace tilingcalc {

void read_text_tilings(std::istream& input, const std::string& source, const Offset& offset, const TakeEntry& take) {
  bool has_marked = false, has_loose = false;
  const TakeEntry take_marked = [&](TilingEntry entry) {
    has_marked = true;
    take(std::move(entry));
  };
  FieldLists fields(kAllFields, take_marked);
  FaultLog faults(offset, take_marked);
  BareDumps dumps(offset, take_marked);
  LooseFields loose([&](TilingEntry entry) {
    if (has_marked && !has_loose) return;
    has_loose = true;
    take(std::move(entry));
  });
  LineReader lines(input, source);
  bool in_comment = false;
  for (Line line; lines.next(line);) {
    const std::string_view text = trim(line.text);
    if (in_comment || text.starts_with("/*")) {
      const size_t end = line.text.find("*/");
      in_comment = end == std::string::npos;
      line.text.erase(0, in_comment ? end : end + 2);
    }
    if (trim(line.text).empty()) continue;
    if (faults.read(line)) {
      dumps.finish();
      continue;
    }
    const std::vector<Assignment> assignments = assignments_in(line.text);
    bool names_fields = false;
    for (const Assignment& assignment : assignments) {
      if (assignment.is_marked) fields.add(line, assignment);
      names_fields = names_fields || ((assignment.is_marked || assignment.is_statement) && find_field(assignment.name));
    }
    loose.read(line, assignments);
    names_fields ? dumps.finish() : dumps.read(line);
  }
  fields.finish();
  faults.finish();
  dumps.finish();
  loose.finish();
  if (has_marked || has_loose) return;
  if (const auto& miss = dumps.near_miss())
    throw InputError(place_in(source, miss->line), miss->record.findings[0].message);
  throw InputError(source,
                   "no tiling was found: expected JSON or CSV with tiling fields, lines such as `baseM = 128`, or "
                   "tiling data as numbers, hex or raw bytes");
}

}  // namespace tilingcalc
