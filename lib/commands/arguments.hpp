// What the command line says. A flag has one member here, and means the same in every command that takes it.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "tilingcalc/commands/output.hpp"
#include "tilingcalc/commands/own_operator.hpp"
#include "tilingcalc/input/read_cases.hpp"
#include "tilingcalc/input/timings/manifest.hpp"
#include "tilingcalc/matmul/review/edit.hpp"
#include "tilingcalc/op/dynamic_m.hpp"

namespace tilingcalc {

struct Arguments {
  // The FILE is empty in a call without one, and "-" for standard input. `diff` and `fill` read a second.
  std::string path, second_path;
  // A command that takes any number of files gets them here.
  std::vector<std::string> files;
  // It is empty for UTF-8. It is also that of --measured and --answers and, without a FILE, of the chip's files.
  std::string encoding, second_encoding;
  InputFormat input_format = InputFormat::any;
  Offset offset;

  // `flags` has the request keys with one value. Where they may have several, `axes` has all that were given.
  Request flags;
  std::vector<SweepAxis> axes;
  ModelOptions model;
  OwnOperator code;

  // Without --top, `search.top` is 0.
  SearchOptions search{.top = 0};
  std::vector<std::string> measured_files, answer_files;
  std::string trial_folder;
  size_t jobs = 1;

  std::vector<Edit> edits;
  bool strict = false, verify = false;

  OutputOptions output;
  std::vector<std::string> fields;

  // These are for `diff`.
  std::vector<std::string> ignored;
  std::optional<double> max_slowdown;

  // These are for `export`, which takes --m as a range and not as an axis.
  std::string function_name;
  DynamicMOptions range;
  bool has_range = false, is_constant = false;
  std::vector<std::string> command_line;

  // These are for `fill`.
  std::string kernel_name;
  LaunchLoop loop;

  bool has_flag(Key key) const { return flags.has(key) || std::ranges::count(axes, key, &SweepAxis::key) != 0; }

  void add_axis(SweepAxis axis) {
    axes.push_back(std::move(axis));
    flags = fixed_flags(axes);
  }

  // A command that prints whole results calls this. It may then replace a FILE that holds the same in the same format.
  void allow_refresh() { output.may_refresh = fields.empty() && encoding.empty() && measured_files.empty(); }
};

}  // namespace tilingcalc
