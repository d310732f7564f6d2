// The one way into a file of requests, tilings or timings. Its form is told by its content, and it is read as a stream.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tilingcalc/core/file.hpp"
#include "tilingcalc/input/case.hpp"
#include "tilingcalc/input/file_form.hpp"
#include "tilingcalc/input/models/model_options.hpp"
#include "tilingcalc/platform/target.hpp"

namespace tilingcalc {

// Whose calls to pick out of a file that names operators.
enum class Wanted : uint8_t { known_matmuls, custom_matmuls_too, user_operator };

// Which TCubeTiling of a dump is meant. By default the dump must hold just one.
struct Offset {
  std::optional<int64_t> bytes;
  bool all = false;
};

// Reads "32" (4-byte words), "128B" or "all". Throws InputError.
Offset parse_offset(std::string_view text);

struct Reading {
  // It names the input in messages. The name of a runtime_kb file also gives the chip.
  std::string source;
  Sought sought = Sought::requests;
  TakeCase take;
  // It gets whole messages, with their places.
  std::function<void(const std::string&)> remark = [](const std::string& /*message*/) {};

  // These are the flags that have one value.
  Request flags;
  bool flags_name_chip = false;
  Targets* targets = &default_targets();
  Wanted wanted = Wanted::known_matmuls;
  // What --op names: the operator's type in a profile, or that of a table without types.
  std::string user_operator;
  Offset offset;
  InputFormat format = InputFormat::any;
  // It gets the time of each matmul of a profile that is left out, under a name for its kind. It is called with an
  // empty name first, to say that the file is a profile.
  std::function<void(const std::string&, double)> skip_timed = [](const std::string& /*kind*/, double /*us*/) {};
  // A model's layers depend on the chip, so its reader takes every flag and goes through their combinations itself.
  std::vector<SweepAxis> axes;
  ModelOptions model;
  // It is called before a model's first case, with a sentence on what the cases leave out.
  std::function<void(const std::string&)> note_model = [](const std::string& /*left_out*/) {};

  // The readers count here the rows that they leave out, by what they are: an operator's name, say, or "disabled".
  std::map<std::string, int64_t> skipped;
  void skip(std::string_view what);
};

// Hands each case to `reading.take`. Throws InputError, with its place, when the file as a whole cannot be read or
// holds nothing of what is sought.
void read_cases(InputFile& input, const Reading& reading);

}  // namespace tilingcalc
