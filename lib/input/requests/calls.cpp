#include "tilingcalc/input/requests/calls.hpp"

#include <algorithm>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/op/matmul_description.hpp"
#include "tilingcalc/op/wrapped_matmuls.hpp"

namespace tilingcalc {

DescribedMatmul read_own_keys(const OpDescription& call, const Request& flags) {
  // These flags say how to read the shapes. They stay out of the request, as the caller adds every flag itself.
  constexpr std::array kReadingKeys{Key::trans_a, Key::trans_b, Key::format_a, Key::format_b, Key::format_c};
  Request defaults;
  for (const Key key : kReadingKeys) {
    if (flags.has(key)) defaults.set(key, flags.get(key));
  }
  DescribedMatmul matmul = read_matmul(call, defaults);
  for (const Key key : kReadingKeys) {
    if (flags.has(key) && flags.get(key) == matmul.request.get(key)) matmul.request.unset(key);
  }
  return matmul;
}

bool is_known_matmul(std::string_view type) { return is_matmul_type(type) || is_wrapped_matmul(type); }

bool is_named_like_matmul(std::string_view type) {
  const std::string name = fold(type);
  return name.find("matmul") != std::string::npos || name.find("gemm") != std::string::npos;
}

bool is_wanted(std::string_view type, const Reading& reading) {
  return reading.wanted != Wanted::known_matmuls || is_known_matmul(type);
}

void unwrap_call(Case& row, OpDescription& call, const Reading& reading) {
  if (!is_wrapped_matmul(call.type)) return;
  DescribedMatmul wrapped =
      unwrap_matmul(call, *reading.targets->of(Request(row.record.request).fill_from(reading.flags))->chip);
  row.record.request.fill_from(wrapped.request);
  std::ranges::move(wrapped.notes, std::back_inserter(row.notes));
  // What is left is plain, but may keep attributes that a MatMul does not have.
  call.type.clear();
}

void set_call(Case& row, OpDescription call, const Reading& reading) try {
  if (reading.wanted == Wanted::user_operator) {
    row.call = std::make_shared<const OpDescription>(std::move(call));
    return;
  }
  unwrap_call(row, call, reading);
  DescribedMatmul matmul = read_own_keys(call, reading.flags);
  row.record.request.fill_from(matmul.request);
  std::ranges::move(matmul.notes, std::back_inserter(row.notes));
} catch (const InputError& error) {
  row.refuse(error.what());
}

}  // namespace tilingcalc
