#include "tilingcalc/matmul/choose/conventions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <numeric>

#include "tilingcalc/matmul/problem/alignment.hpp"
#include "tilingcalc/matmul/problem/footprint.hpp"
#include "tilingcalc/matmul/problem/grid.hpp"

namespace tilingcalc {
namespace {

constexpr int64_t kRowPieceBytes = 256;

// Whether the user's limits leave a multiple of `unit`, or else all of the axis.
bool allows_multiple(const SizeLimits& limits, int64_t unit, int64_t whole) {
  if (limits.pin != 0) return limits.pin >= whole || limits.pin % unit == 0;
  return limits.most >= whole || round_down(limits.most, unit) >= limits.least;
}

bool has_wide_rows(const Operand& operand) {
  return operand.bits >= 16 && operand.position == Position::gm &&
         (operand.format == Format::nd || operand.format == Format::column_major);
}

void add_buffer_departures(const Problem& problem, const Conventions& conventions, const Tiling& tiling, FieldSet known,
                           std::vector<std::string>& found) {
  const auto is_single = [&](Field field) { return known.contains(field) && tiling[field] < 2; };
  if ((is_single(Field::dbL0A) || is_single(Field::dbL0B)) && can_double_l0(problem, tiling.singleCoreK)) {
    found.emplace_back("L0A and L0B are not double-buffered");
  }
  if (!conventions.doubles_l1) return;
  for (const Side side : kSides) {
    if (!known.contains_all({kSideFields[side].depth, kSideFields[side].step_k, Field::baseK})) continue;
    const bool is_norm = problem.kernel_template == Template::norm;
    const int64_t copy = is_norm ? 1 : tiling.step(side) * tiling.step_k(side);
    const int64_t k_held = tiling.baseK * (is_norm ? tiling.depth(side) : tiling.step_k(side));
    if (problem.input[side].position == Position::tscm || tiling.depth(side) / 2 >= copy) continue;
    if (k_held >= std::min<int64_t>(tiling.singleCoreK, problem.size[Axis::k])) continue;
    found.push_back(fmt::format("{} streams along K through a single L1 buffer ({} {})", name_of(side),
                                name_of(kSideFields[side].depth), tiling.depth(side)));
  }
}

void add_row_departures(const Problem& problem, const Conventions& conventions, const Tiling& tiling, FieldSet known,
                        std::vector<std::string>& found) {
  for (const Side side : kSides) {
    const Operand& operand = problem.input[side];
    if (!has_wide_rows(operand)) continue;
    const Axis axis = inner_axis(problem, side);
    const int64_t part = std::min(tiling.single(axis), problem.size[axis]);
    const Field step = operand.k_inner ? kSideFields[side].step_k : kSideFields[side].step;
    const int64_t piece = tiling.base(axis) * (problem.kernel_template == Template::mdl ? tiling[step] : 1);
    const auto add = [&](const char* how, int64_t elements) {
      found.push_back(fmt::format("{}'s rows are {} {} bytes, which is not a multiple of {}", name_of(side), how,
                                  bytes_of(elements, operand.bits), kRowPieceBytes));
    };
    if (piece < part && piece % conventions.row_piece[axis] != 0 && known.contains_all({kBaseFields[axis], step})) {
      add("copied in pieces of", piece);
    } else if (part < problem.size[axis] && part % conventions.row_cut[axis] != 0 &&
               known.contains(kSingleFields[axis])) {
      add("cut between cores every", part);
    }
  }
}

}  // namespace

Conventions conventions_of(const Problem& problem) {
  Conventions conventions;
  // Whether a cut can be a multiple of `unit` too, beside all that it must be already.
  const auto can_cut = [&](Axis axis, int64_t unit) {
    return problem.single[axis].is_free() ||
           allows_multiple(problem.single[axis], std::lcm(std::lcm(unit, conventions.cut[axis]), problem.align[axis]),
                           problem.size[axis]);
  };
  for (const Axis axis : {Axis::m, Axis::n}) {
    if (can_cut(axis, kFractal)) conventions.cut[axis] = kFractal;
    const int64_t pin = problem.base[axis].pin;
    if (pin != 0 && pin % kFractal == 0 && can_cut(axis, pin)) conventions.cut[axis] = pin;
  }
  for (const Side side : kSides) {
    if (!has_wide_rows(problem.input[side])) continue;
    const Axis axis = inner_axis(problem, side);
    const int64_t unit = 8 * kRowPieceBytes / problem.input[side].bits;
    // Along M and N the base size is the piece. Along K, MDL can copy as many base blocks as it takes.
    if (axis != Axis::k && !allows_multiple(problem.base[axis], unit, problem.size[axis])) continue;
    if (axis != Axis::k || problem.kernel_template == Template::mdl) conventions.row_piece[axis] = unit;
    if (can_cut(axis, unit)) conventions.row_cut[axis] = unit;
  }
  conventions.doubles_l1 = l1_room(problem) > int64_t{64} * 1024;
  const SizeLimits& base_k = problem.base[Axis::k];
  conventions.power_of_two_k =
      base_k.pin == 0 && static_cast<int64_t>(std::bit_floor(static_cast<uint64_t>(base_k.most))) >= base_k.least;
  return conventions;
}

bool can_double_l0(const Problem& problem, int64_t single_k) {
  const auto least = [&](Axis axis, int64_t needed) {
    const SizeLimits& limits = problem.base[axis];
    return limits.pin != 0 ? limits.pin : round_up(std::max(limits.least, needed), base_step(problem, axis));
  };
  const int64_t k_blocks = problem.schedule == Schedule::outer       ? 1
                           : problem.schedule == Schedule::nbuffer33 ? kNBufferBlocks
                                                                     : single_k;
  const int64_t base_k = least(Axis::k, ceil_div(single_k, k_blocks));
  return std::ranges::all_of(kSides, [&](Side side) {
    const int64_t bytes = l0_block_bytes(problem, side, least(axis_of(side), 1), base_k);
    return bytes <= problem.capacity[side == Side::a ? Buffer::l0a : Buffer::l0b] / 2;
  });
}

std::vector<std::string> departures(const Problem& problem, const Tiling& tiling, FieldSet known) {
  const Conventions conventions = conventions_of(problem);
  std::vector<std::string> found;
  for (const Axis axis : {Axis::m, Axis::n}) {
    const int64_t single = tiling.single(axis), unit = conventions.cut[axis];
    if (single >= problem.size[axis] || single % unit == 0 || !known.contains(kSingleFields[axis])) continue;
    found.push_back(fmt::format("{} {} is not a multiple of {}", name_of(kSingleFields[axis]), single,
                                single % kFractal != 0 ? "16" : fmt::format("the pinned base size, {}", unit)));
  }
  if (conventions.power_of_two_k && known.contains(Field::baseK) &&
      !std::has_single_bit(static_cast<uint32_t>(tiling.baseK)) &&
      tiling.baseK < std::min<int64_t>(tiling.singleCoreK, problem.size[Axis::k])) {
    found.push_back(fmt::format("baseK {} is no power of two, and does not cover the core's K", tiling.baseK));
  }
  add_buffer_departures(problem, conventions, tiling, known, found);
  add_row_departures(problem, conventions, tiling, known, found);
  return found;
}

}  // namespace tilingcalc
