#include "common/random_requests.hpp"

#include <algorithm>
#include <bit>

#include "tilingcalc/core/arithmetic.hpp"
#include "tilingcalc/matmul/problem/problem.hpp"
#include "tilingcalc/platform/catalogue.hpp"

namespace tilingcalc::tools {

RandomRequests::RandomRequests(uint64_t seed, int64_t largest) : engine_(seed), largest_(largest) {
  for (const ProfilePtr& profile : built_in_profiles()) {
    if (families_.empty() || families_.back().back()->family != profile->family) families_.emplace_back();
    families_.back().push_back(profile);
  }
}

int64_t RandomRequests::size_up_to(int64_t most) {
  if (one_in(40)) return most - below(std::min<int64_t>(most, 3));
  const int64_t power = int64_t{1} << below(static_cast<int64_t>(std::bit_width(static_cast<uint64_t>(most))));
  return std::min(most, one_in(4) ? power : power + below(power));
}

template <typename Enum>
Enum RandomRequests::member_of(EnumSet<Enum> set) {
  for (int64_t skip = below(std::popcount(set.bits)); skip > 0; --skip) set.bits &= set.bits - 1;
  return static_cast<Enum>(std::countr_zero(set.bits));
}

void RandomRequests::draw_operands(Request& request, const Profile& chip) {
  const MatmulSupport& support = chip.matmul;
  const TypeRow& row = support.types[below(std::ssize(support.types))];
  request.set(Key::dtype_a, member_of(row.a)).set(Key::dtype_b, member_of(row.b));
  request.set(Key::dtype_c, member_of(row.c)).set(Key::dtype_bias, member_of(row.bias)).set(Key::mx, row.mx);
  if (one_in(100)) request.set(Key::dtype_b, all_dtypes()[below(12)]);
  request.set(Key::trans_a, one_in(4)).set(Key::trans_b, one_in(2)).set(Key::bias, one_in(3));
  if (one_in(4)) request.set(Key::format_a, member_of(support.a_formats));
  if (one_in(3)) request.set(Key::format_b, member_of(support.b_formats));
  if (one_in(5)) request.set(Key::format_c, member_of(support.c_formats));
  for (const SideKeys& keys : kSideKeys) {
    if (one_in(12)) request.set(keys.position, member_of(support.input_positions));
    if (row.mx && one_in(8)) request.set(keys.scale_position, member_of(support.input_positions));
  }
  if (one_in(12)) request.set(Key::pos_c, member_of(support.c_positions));
  if (one_in(12)) request.set(Key::pos_bias, member_of(support.bias_positions));
}

void RandomRequests::draw_modes(Request& request, const Profile& chip) {
  const auto dtype = request.get<Dtype>(Key::dtype_a);
  if (is_integer(dtype) && request.get<Dtype>(Key::dtype_c) != Dtype::int32) request.set(Key::dequant, 1 + below(2));
  if (dtype == Dtype::int8 && chip.split_cores && one_in(3)) {
    request.set(Key::dequant, Dequant::vector).set(Key::dtype_c, Dtype::bfloat16).set(Key::per_token, one_in(2));
  }
  if (dtype == Dtype::float32) request.set(Key::hf32, one_in(3));
  if (dtype == Dtype::int8 && chip.matmul.sparsity && one_in(5)) request.set(Key::sparse, true).set(Key::trans_b, true);
  if (one_in(6)) request.set(Key::split_k, true).set(Key::bias, one_in(20)).set(Key::deterministic, one_in(2));
  if (one_in(6)) request.set(Key::mode, Mode::mix);
  if (one_in(5)) request.set(Key::distribution, Distribution::cyclic);
  if (one_in(6)) request.set(Key::kernel_template, Template::norm);
  if (one_in(8)) request.set(Key::schedule, member_of(chip.matmul.schedules));
  if (one_in(8)) request.set(Key::traverse, 1 + below(2));
  if (one_in(4)) request.set(Key::l2, L2State::cold);
  if (one_in(15)) request.set(Key::groups, size_up_to(64)).set(Key::trans_a, one_in(20));
  if (!one_in(10)) return;
  const int64_t batch = size_up_to(largest_ < limits::kMaxSize ? 8 : largest_);
  request.set(Key::batch_a, one_in(4) ? 1 : batch).set(Key::batch_b, one_in(4) ? 1 : batch);
  if (one_in(5)) request.set(Key::batch_layout, BatchLayout::bsngd).set(Key::batch_num, size_up_to(batch));
}

void RandomRequests::draw_shape(Request& request) {
  const bool has_nz = std::ranges::any_of(std::array{Key::format_a, Key::format_b, Key::format_c},
                                          [&](Key key) { return request.get<Format>(key) == Format::nz; });
  const bool must_fit = request.has(Key::pos_a) || request.has(Key::pos_b) || request.get(Key::schedule) != 0 ||
                        request.has(Key::batch_layout);
  const int64_t most = must_fit && !one_in(4) ? std::min<int64_t>(largest_, 1024) : largest_;
  for (const AxisKeys& keys : kAxisKeys) {
    const int64_t unit = has_nz && !one_in(4) ? 64 : one_in(2) ? 16 : 1;
    request.set(keys.size, std::max(unit, round_down(size_up_to(most), unit)));
  }
  if (request.get<Format>(Key::format_a) == Format::vector) request.set(Key::m, 1).set(Key::trans_a, one_in(20));
  if (one_in(15)) request.set(Key::org_n, std::min(request.get(Key::n) + 64 * below(8), limits::kMaxSize));
  if (one_in(15)) request.set(Key::org_ka, std::min(request.get(Key::k) + 64 * below(8), limits::kMaxSize));
}

void RandomRequests::draw_limits(Request& request, const Profile& chip) {
  if (one_in(3)) request.set(Key::cores, size_up_to(chip.cores_in(request.get(Key::mode, Mode::cube))));
  if (!one_in(3)) return;
  const auto bound = [&](Key lower, Key upper, int64_t most) {
    if (!one_in(25)) return;
    // A statement of its own, since compilers evaluate arguments in different orders.
    const int64_t size = size_up_to(most);
    request.set(one_in(2) ? lower : upper, size);
  };
  for (const AxisKeys& keys : kAxisKeys) {
    const int64_t size = request.get(keys.size);
    if (one_in(6)) request.set(keys.base, one_in(10) ? size_up_to(512) : int64_t{16} << below(5));
    if (one_in(10)) request.set(keys.single, size_up_to(size));
    if (one_in(10)) request.set(keys.align, one_in(4) ? size_up_to(size) : int64_t{16} << below(5));
    bound(keys.min_single, keys.max_single, size);
    bound(keys.min_base, keys.max_base, 256);
  }
  for (const Key key : {Key::l1_size, Key::l0c_size, Key::ub_size, Key::bt_size}) {
    const int64_t most = usual_capacity(chip, key);
    if (most > 0 && one_in(5)) request.set(key, std::max<int64_t>(1, most / size_up_to(256)));
  }
}

Request RandomRequests::next() {
  const std::vector<ProfilePtr>& family = families_[below(std::ssize(families_))];
  const Profile& chip = *family[below(std::ssize(family))];
  Request request;
  request.parse(Key::soc, chip.name);
  draw_operands(request, chip);
  draw_modes(request, chip);
  draw_shape(request);
  draw_limits(request, chip);
  return request;
}

std::string settings_text(const Request& request) {
  std::string text;
  for (const Key key : kKeys) {
    if (request.has(key))
      text.append(text.empty() ? "" : " ").append(name_of(key)).append("=").append(request.text(key));
  }
  return text;
}

}  // namespace tilingcalc::tools
