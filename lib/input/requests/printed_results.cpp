#include "tilingcalc/input/requests/printed_results.hpp"

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/input/tilings/heading.hpp"
#include "tilingcalc/input/tilings/read_tilings.hpp"
#include "tilingcalc/matmul/review/assume.hpp"

namespace tilingcalc {

bool opens_printed_results(std::string_view first_line) {
  return first_line.starts_with("#include \"kernel_tiling/") || request_in_title(first_line);
}

void read_printed_results(std::istream& input, RequestReading& reading) {
  // The heading may name a chip that only the flag's profile knows.
  const Request profile = Request().parse(Key::platform, reading.flags.text(Key::platform));
  read_text_tilings(input, reading.source, {}, [&](const TilingEntry& entry) {
    RequestRow row{.line = entry.line};
    try {
      if (entry.unreadable) throw InputError(entry.record.findings.front().message);
      row.request = setting_of(entry.record, profile, entry.implied, *reading.targets).request.unset(Key::platform);
    } catch (const InputError& error) {
      row.error = error.what();
    }
    reading.take(std::move(row));
  });
  reading.remark(
      "note: the requests were rebuilt from the tilings, so pins, limits and requests without a tiling are left out; "
      "JSON and CSV keep them");
}

}  // namespace tilingcalc
