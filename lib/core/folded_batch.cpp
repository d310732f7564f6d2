#include "tilingcalc/core/folded_batch.hpp"

#include <algorithm>

#include "tilingcalc/core/arithmetic.hpp"
#include "tilingcalc/core/limits.hpp"

namespace tilingcalc {

Request with_batch_folded(Request request) {
  if (request.get(Key::batch_a, request.get(Key::batch)) <= 1) return request;
  request.fill_from({});
  const int64_t rows = product(request.get(Key::m), request.get(Key::batch_a));
  const auto is_given = [&](Key key) { return request.has(key); };
  const auto is_changed = [&](Key key) { return request.get(key) != 0; };
  const bool names_batch_kernel = std::ranges::any_of(
      std::array{Key::batch_layout, Key::batch_num, Key::layout_a, Key::layout_b, Key::layout_c, Key::groups},
      is_given);
  const bool has_other_rows = std::ranges::any_of(
      std::array{Key::trans_a, Key::format_a, Key::format_c, Key::pos_a, Key::pos_c, Key::per_token}, is_changed);
  if (request.get<int64_t>(Key::batch_b, 1) != 1 || names_batch_kernel || has_other_rows || rows == 0 ||
      rows > limits::kMaxSize || request.get(Key::org_m, request.get(Key::m)) != request.get(Key::m))
    return request;
  return request.set(Key::m, rows).unset(Key::org_m).unset(Key::batch_a);
}

}  // namespace tilingcalc
