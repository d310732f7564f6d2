// What every fuzz target expects: any input gives a result or an InputError. Anything else is a finding.
#pragma once

#include <cstdint>
#include <string>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/op/matmul.hpp"
#include "tilingcalc/report/formats.hpp"

namespace tilingcalc::fuzz {

// Each target defines this.
void take_input(const std::string& input);

template <typename Work>
void allow_input_error(const Work& work) {
  try {
    work();
  } catch (const InputError&) {
    return;
  }
}

// The fuzzer's bytes must not name files to open.
inline void drop_paths(Request& request) { request.unset(Key::platform).unset(Key::compiled_json); }
inline bool names_a_file(const std::string& input) {
  const auto has = [&](Key key) { return fold(input).find(fold(name_of(key))) != std::string::npos; };
  return has(Key::platform) || has(Key::compiled_json);
}

inline void print(const Record& record) {
  for (const char* format : {"table", "csv", "jsonl"}) render_records({&record, 1}, format);
}

inline void tile(Request request) {
  drop_paths(request);
  allow_input_error([&] { print(run_matmul(request)); });
}

}  // namespace tilingcalc::fuzz

// NOLINTNEXTLINE(misc-definitions-in-headers): each target is one file, and includes this once.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  tilingcalc::fuzz::allow_input_error([&] {
    tilingcalc::fuzz::take_input({reinterpret_cast<const char*>(data), size});
  });
  return 0;
}
