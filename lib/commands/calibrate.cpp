#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "tilingcalc/commands/commands.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/file.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/input/timings/time_audit.hpp"
#include "tilingcalc/input/timings/timed_rows.hpp"
#include "tilingcalc/op/matmul.hpp"
#include "tilingcalc/platform/catalogue.hpp"
#include "tilingcalc/report/profiles.hpp"
#include "tilingcalc/report/ship/calibration_report.hpp"

namespace tilingcalc {
namespace {

std::string proper_chip_name(const std::string& name) {
  const ProfilePtr known = find_profile(name);
  return known ? known->name : name;
}

// Leaves the flags naming the one chip of all the rows, and the rows naming none.
void settle_chip(std::vector<Case>& rows, Request& flags, Targets& targets) {
  std::string named, place;
  for (Case& row : rows) {
    const std::string name = proper_chip_name(chip_name_of(row));
    if (named.empty()) {
      named = name;
      place = row.timed->place;
    } else if (!name.empty() && !same_name(name, named)) {
      throw InputError(
          row.timed->place,
          fmt::format("the timings are of mixed chips: this one of {}, and {} of {}; calibrate one chip at a time",
                      in_quotes(name), place, in_quotes(named)));
    }
    row.record.soc.clear();
    row.record.resolved.reset();
    row.record.request.unset(Key::soc);
  }
  if (!flags.has(Key::soc) && !flags.has(Key::platform)) {
    if (!find_profile(named)) throw InputError("say which chip was timed, with --soc NAME or --platform FILE");
    flags.parse(Key::soc, named);
  }
  const std::string& asked = targets.of(flags)->chip->name;
  if (named.empty() || same_name(named, asked)) return;
  // A profile of the user's own may describe any device.
  if (find_profile(named) && !flags.has(Key::platform)) {
    throw InputError(place, fmt::format("it was timed on another chip: {}, and not {}", named, asked));
  }
  print_diagnostic(fmt::format("note: the timings name the chip {}, which is taken to be {}", in_quotes(named), asked));
}

// Without a tiling, the time is taken to be that of the vendor's operator, which deals its blocks out in turn.
Problem untiled_problem(const Case& row, const Request& flags, const ProfilePtr& chip) try {
  Request request = timed_request(row, flags);
  if (!request.has(Key::distribution)) request.set(Key::distribution, Distribution::cyclic);
  return to_problem(with_batch_folded(request), chip);
} catch (const InputError& error) {
  throw InputError(row.timed->place, error.what());
}

// Gives our estimate for the row's request, as `sweep` prints it, or nothing if the request has no tiling.
std::optional<Estimate> own_estimate(const Case& row, const Reading& reading) {
  const Request request = timed_request(row, reading.flags);
  return run_matmul(*reading.targets->of(request), request).estimate;
}

// A profile that is this far from the timings would mislead more than it helps. The limits are in percent.
bool fits_badly(const Calibration& calibration) {
  constexpr double kMostMedianError = 25, kMostTailError = 75;
  const std::vector<double> errors =
      calibration.errors_of(calibration.is_better ? calibration.held_out_us : calibration.before_us);
  if (percentile_of(errors, 50) <= kMostMedianError && percentile_of(errors, 90) <= kMostTailError) return false;
  print_diagnostic(fmt::format(
      "no profile is written, as the error must be at most {}% (median) and {}% (90th percentile); check the chip, the "
      "types, --l2 and the worst rows",
      kMostMedianError, kMostTailError));
  return true;
}

std::vector<Observation> observations_of(const std::vector<Case>& rows, const Reading& reading) {
  const auto chip = std::make_shared<Profile>(*reading.targets->of(reading.flags)->chip);
  std::vector<Observation> observations;
  std::vector<std::string> left_out;
  TimeAudit audit;
  for (const Case& row : rows) {
    const Checked checked =
        row.record.tiling ? check_timed(row, reading) : Checked{.problem = untiled_problem(row, reading.flags, chip)};
    Observation observation{.chip = chip, .measured_us = row.timed->time_us, .place = row.timed->place};
    try {
      if (const std::string reason = illegal_because(checked); !reason.empty()) throw InputError(reason);
      observation.add(*checked.problem, checked.complete ? &*checked.complete : nullptr);
      observations.push_back(std::move(observation));
    } catch (const InputError& error) {
      left_out.push_back(fmt::format("{}: left out: {}", row.timed->place, error.what()));
      continue;
    }
    const std::optional<Estimate> estimate = row.record.tiling ? checked.record.estimate : own_estimate(row, reading);
    audit.add(row, *checked.problem, estimate ? estimate->time_us : observations.back().estimated_us());
  }
  audit.finish();
  warn_of_rows(left_out);
  return observations;
}

}  // namespace

Status execute_calibrate(Arguments& arguments) {
  if (arguments.files.empty())
    throw InputError("give a FILE of timings: a filled-in manifest, a table with measured_us, or a capture");
  Targets targets;
  targets.of(arguments.flags);
  Reading reading{.remark = print_diagnostic, .flags = arguments.flags, .targets = &targets};
  std::vector<Case> rows;
  for (const std::string& path : arguments.files) {
    reading.source = source_name(path);
    InputFile file(path, arguments.encoding);
    std::ranges::move(read_timed_rows(file, reading), std::back_inserter(rows));
  }
  settle_chip(rows, reading.flags, targets);
  // A manifest says what state L2 was meant to be in, and the flag says what it was.
  for (Case& row : rows) {
    if (reading.flags.has(Key::l2)) row.record.request.unset(Key::l2);
  }
  std::vector<Observation> observations = observations_of(rows, reading);
  if (observations.empty()) {
    print_diagnostic("too little data: every row was left out");
    return Status::failed;
  }
  const Calibration calibration = calibrate(std::move(observations));
  std::ranges::for_each(calibration_lines(calibration), print_diagnostic);
  if (calibration.shapes < kLeastShapes || fits_badly(calibration)) return Status::failed;
  write_output(arguments.output, render_profile(calibration.profile, arguments.output.format));
  return Status::ok;
}

}  // namespace tilingcalc
