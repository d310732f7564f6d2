// What was asked: a value, or none, for each request key. Flags, file rows and the vendor's setters all fill one
// of these, and matmul/problem/problem.hpp alone says what it means.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tilingcalc/core/dtype.hpp"
#include "tilingcalc/core/request_keys.hpp"
#include "tilingcalc/core/value.hpp"

namespace tilingcalc {

// B, S, N, G, D.
using Layout = std::array<int32_t, 5>;

class Request {
 public:
  Request() { numbers_.fill(kUnset); }

  bool has(Key key) const { return numbers_[key] != kUnset; }

  bool has_shape() const { return has(Key::m) && has(Key::n) && has(Key::k); }

  // A size, switch, dtype or choice: request.get(Key::mode, Mode::cube).
  template <typename T = int64_t>
  T get(Key key, T fallback = {}) const {
    return has(key) ? static_cast<T>(numbers_[key]) : fallback;
  }
  // Unchecked: a size must be within 0..limits::kMaxSize, and an enumerator of the key's own type.
  template <typename T>
  Request& set(Key key, T value) {
    numbers_[key] = static_cast<int32_t>(value);
    return *this;
  }
  Request& unset(Key key);

  // All zero when unset.
  Layout layout(Key key) const;
  Request& set_layout(Key key, const Layout& layout);

  // Empty when unset.
  std::vector<int32_t> counts(Key key) const;
  Request& set_counts(Key key, const std::vector<int32_t>& counts);

  // The value of any key in its canonical spelling; switches are 0 or 1. Empty when unset.
  std::string text(Key key) const;
  // The value as JSON has it. Null when unset.
  Value value(Key key) const;
  // Takes a value as users write it; empty text unsets. Throws InputError, which does not name the key.
  Request& parse(Key key, std::string_view text);
  // The same from a file, where a layout or counts may be a list, and compiled JSON an object.
  Request& take(Key key, const Value& value);

  // Sets the keys that are unset here from `defaults`. `dtype` and `batch` are first spelled out on both sides,
  // so that a row's `dtype` beats a flag's --dtype-a.
  Request& fill_from(const Request& defaults);

  bool operator==(const Request&) const = default;

 private:
  static constexpr int32_t kUnset = -1;

  void set_text(Key key, std::string text);

  EnumArray<Key, int32_t, kKeys.size()> numbers_;
  std::vector<std::pair<Key, std::string>> texts_;  // in key order
};

// The default of `l2`. A single B is a weight, which a model reads once a step, from device memory. A batch of them
// are activations, which the kernel before has just left in L2.
constexpr L2State usual_l2(int64_t batch_b) { return batch_b > 1 ? L2State::warm : L2State::cold; }

// Whether these types of A and B make a weight-only layer, such as W8A16.
constexpr bool is_weight_only(Dtype a, Dtype b) {
  return (a == Dtype::float16 || a == Dtype::bfloat16) && (b == Dtype::int8 || b == Dtype::int4);
}

// With every default that does not come from the chip. Throws InputError when M, N or K is missing.
Request with_defaults(Request request);

// From "m=64 n=64 k=64 trans_b dtype=int8": a bare key is a switch that is on. Throws InputError.
Request parse_request(std::string_view settings);

}  // namespace tilingcalc
