#include "tilingcalc/matmul/review/explain/rivals.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/matmul/model/estimate.hpp"

namespace tilingcalc {
namespace {

// Times whose ratio is below this are a tie.
constexpr double kTie = 1.0005;

std::string more_by(double ratio) {
  return ratio < 1.99 ? fmt::format("{:.2g}% more", 100 * (ratio - 1)) : fmt::format("{:.1f} times the", ratio);
}

double base_volume(const Tiling& tiling) { return 1.0 * tiling.baseM * tiling.baseN * tiling.baseK; }

// Elements loaded into L0 for each multiplication.
double l0_loads(const Tiling& tiling) { return 1.0 / tiling.baseM + 1.0 / tiling.baseN; }

std::string cause_of(Pipe pipe, const Assessed& slower, const Assessed& faster) {
  const Tiling &own = slower.tiling, &rival = faster.tiling;
  const double bytes = slower.estimate.bytes_moved / std::max(1.0, faster.estimate.bytes_moved);
  const double share = faster.work.balance / slower.work.balance;
  const double padded = (1 - faster.work.padding) / (1 - slower.work.padding);
  const double reloads = l0_loads(own) / l0_loads(rival);
  const double parts = 1.0 * slower.work.blocks[Axis::k] / faster.work.blocks[Axis::k];

  // A cause must account for a good part of the pipe's growth, and for more than the busiest core's share does.
  const double enough = std::sqrt(slower.estimate.pipe_us[pipe] / faster.estimate.pipe_us[pipe]);
  const auto explains = [&](double ratio) { return ratio >= enough && ratio >= share; };
  if (pipe == Pipe::mte2 && explains(bytes)) return "it moves " + more_by(bytes) + " bytes";
  if (pipe == Pipe::mte1 && explains(reloads)) return "L0 takes in " + more_by(reloads) + " bytes";
  if (pipe == Pipe::cube && explains(padded)) return "padding makes " + more_by(padded) + " work";
  if (pipe == Pipe::fixpipe && explains(parts))
    return fmt::format("each of {} parts of K writes C", slower.work.blocks[Axis::k]);
  if (explains(share)) return "the busiest core has " + more_by(share) + " work";
  for (const Side side : kSides) {
    const int64_t alignment = slower.work.row_alignment[side], better = faster.work.row_alignment[side];
    if (pipe != Pipe::mte2 || alignment >= better) continue;
    return fmt::format("{}'s rows are aligned to {} bytes, not {}", name_of(side), alignment, better);
  }
  if (pipe == Pipe::mte2 || pipe == Pipe::fixpipe) return "its copies are smaller, or less well placed";
  return base_volume(own) < base_volume(rival) ? "smaller base blocks take more instructions" : "";
}

// The buffers that `tiling` has once and `rival` twice.
std::vector<std::string> single_buffers(const Tiling& tiling, const Tiling& rival) {
  std::vector<std::string> names;
  const auto note = [&](const std::string& name, const auto& is_double) {
    if (!is_double(tiling) && is_double(rival)) names.push_back(name);
  };
  for (const Side side : kSides) {
    note(fmt::format("{} in L1", name_of(side)),
         [&](const Tiling& t) { return t.depth(side) > t.step(side) * t.step_k(side); });
  }
  note("L0A and L0B", [](const Tiling& t) { return t.dbL0A == 2 && t.dbL0B == 2; });
  note("L0C", [](const Tiling& t) { return t.dbL0C == 2; });
  return names;
}

}  // namespace

Assessed assess(const Problem& problem, const Tiling& tiling) {
  return {tiling, estimate(problem, tiling), work_of(problem, tiling)};
}

std::string why_slower(const Assessed& slower, const Assessed& faster) {
  const Estimate &own = slower.estimate, &rival = faster.estimate;
  if (own.time_us <= rival.time_us * kTie) return std::string(kTieReason);
  const double half_gap = (own.time_us - rival.time_us) / 2;
  if (const double extra = own.reduction_us - rival.reduction_us; extra > half_gap) {
    return fmt::format("summing {} parts of K takes {} more", slower.work.blocks[Axis::k], format_time(extra));
  }

  const auto extra = [&](Pipe pipe) { return own.pipe_us[pipe] - rival.pipe_us[pipe]; };
  const Pipe most_grown = *std::ranges::max_element(kPipes, {}, extra);
  const Pipe pipe = extra(own.bound) > half_gap ? own.bound : most_grown;
  const std::vector<std::string> singles = single_buffers(slower.tiling, faster.tiling);
  if (!singles.empty() && extra(own.bound) <= half_gap) return "pipes wait on a single buffer for " + join(singles);
  if (extra(pipe) <= half_gap)
    return "its pipes overlap less, with more to load before the cube starts or to store after";
  const std::string cause = cause_of(pipe, slower, faster);
  return fmt::format("{} takes {} longer{}{}", name_of(pipe), format_time(extra(pipe)), cause.empty() ? "" : ": ",
                     cause);
}

}  // namespace tilingcalc
