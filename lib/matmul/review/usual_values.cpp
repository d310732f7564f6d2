#include "tilingcalc/matmul/review/usual_values.hpp"

#include <algorithm>

#include "tilingcalc/matmul/problem/alignment.hpp"
#include "tilingcalc/matmul/problem/derive.hpp"
#include "tilingcalc/matmul/problem/footprint.hpp"
#include "tilingcalc/matmul/problem/grid.hpp"

namespace tilingcalc {
namespace {

// The vendor recommends a base block of 128 x 256 by 128 bytes of K, and four of them to a window.
constexpr int64_t kUsualBaseM = 128, kUsualBaseN = 256, kUsualBaseKBits = 1024, kUsualStepK = 4;

}  // namespace

Tiling with_usual_values(const Problem& problem, Tiling tiling, FieldSet known, const std::optional<Candidate>& ours,
                         std::vector<Change>& assumed) {
  const auto assume = [&](Field field, int64_t value) {
    if (!known.contains(field)) tiling[field] = narrow(value);
  };
  const PerAxis<int64_t> usual_base{{kUsualBaseM, kUsualBaseN, kUsualBaseKBits / problem.input[Side::a].bits}};
  for (const Axis axis : kAxes) {
    assume(kSingleFields[axis], ours && axis != Axis::k ? ours->tiling.single(axis) : problem.size[axis]);
    assume(kBaseFields[axis], std::min(usual_base[axis], round_up(tiling.single(axis), base_step(problem, axis))));
  }
  assume(Field::usedCoreNum, cores_for(problem, tiling));
  assume(Field::iterateOrder, 0);
  assume(Field::dbL0C, 1);
  for (const Side side : kSides) {
    const SideFields& fields = kSideFields[side];
    assume(fields.step, 1);
    const int64_t step_k = known.contains(fields.depth) ? tiling.depth(side) / (2 * tiling.step(side)) : kUsualStepK;
    assume(fields.step_k, std::clamp<int64_t>(step_k, 1, k_blocks(tiling)));
    assume(fields.depth, tiling.step(side) * tiling.step_k(side));
  }

  // Double buffers are usual wherever they fit.
  const auto double_up = [&](Field field, Buffer buffer) {
    const int32_t single = tiling[field];
    assume(field, int64_t{2} * single);
    if (bytes_in(buffer, problem, tiling) > problem.capacity[buffer]) assume(field, single);
  };
  for (const Side side : kSides) {
    assume(kSideFields[side].db_l0, 1);
    double_up(kSideFields[side].db_l0, side == Side::a ? Buffer::l0a : Buffer::l0b);
    double_up(kSideFields[side].depth, Buffer::l1);
  }

  Tiling derived = tiling;
  derive_fields(problem, derived);
  for (const Field field : kFields) {
    if (known.contains(field)) continue;
    tiling[field] = derived[field];
    if (kChosenFields.contains(field)) assumed.push_back({std::string(name_of(field)), std::to_string(tiling[field])});
  }
  return tiling;
}

}  // namespace tilingcalc
