#include "tilingcalc/input/rows/tiling_copies.hpp"

#include <algorithm>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/faults.hpp"
#include "tilingcalc/core/hex.hpp"
#include "tilingcalc/core/json.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/core/text.hpp"

namespace tilingcalc {
namespace {

bool has_stray_tiling(const Value& value, const std::string& data) try {
  // A CSV holds a list of structs as JSON.
  if (value.kind() == Value::Kind::text && value.as_text().starts_with("[{"))
    return has_stray_tiling(parse_json(value.as_text(), ""), data);
  if (value.items().empty()) return false;
  Tiling tiling;
  if (std::ranges::all_of(kFields, [&](Field field) { return spells(value[name_of(field)].as_text(), tiling[field]); }))
    return data.find(to_hex(to_bytes(tiling))) == std::string::npos;
  return std::ranges::any_of(value.items(), [&](const Value& item) { return has_stray_tiling(item, data); });
} catch (const InputError&) {
  return false;
}

}  // namespace

void compare_tiling_copies(Record& record) {
  const Value& data = record.extras[extra::kTilingData];
  if (data.kind() != Value::Kind::text) return;
  for (const std::string name : {extra::kTilingFields, extra::kTilings}) {
    if (!has_stray_tiling(record.extras[name], lower_case(data.as_text()))) continue;
    const Finding finding = finding_of(Fault::input, name +
                                                         " and tiling_data hold different TCubeTilings, so one was "
                                                         "edited; edit only `tiling`, or run the operator again");
    if (std::ranges::count(record.findings, finding) == 0) record.findings.push_back(finding);
  }
}

}  // namespace tilingcalc
