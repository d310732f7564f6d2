// Times from a device: a table for --measured or calibrate, and a trial's manifest.

#include "../support/text_file.hpp"
#include "harness.hpp"
#include "tilingcalc/input/timings/manifest.hpp"
#include "tilingcalc/input/timings/timed_rows.hpp"

void tilingcalc::fuzz::take_input(const std::string& input) {
  if (names_a_file(input)) return;
  allow_input_error([&] {
    test::TextFile stream(input);
    const Reading reading{.source = "input"};
    const std::vector<Case> rows = read_timed_rows(stream, reading);
    if (!rows.empty() && rows.front().record.tiling) illegal_because(check_timed(rows.front(), reading));
  });
  test::TextFile stream(input);
  Manifest manifest = read_manifest(stream, "input");
  fill_manifest(manifest, std::vector<ProfiledLaunch>(manifest.rows.size(), {.time_us = 1.5, .block_dim = 8}), {});
}
