#include "tilingcalc/matmul/replay/verify.hpp"

#include <fmt/core.h>

#include <cmath>

#include "tilingcalc/core/faults.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/matmul/replay/replay.hpp"

namespace tilingcalc {
namespace {

// The same keys whatever the result, so that a CSV has the same columns for every row.
Value replay_value(const Replay& replayed) {
  const bool finished = replayed.result != ReplayResult::wrong && replayed.result != ReplayResult::skipped;
  const auto count = [&](double number) {
    if (!finished) return Value();
    return number < 0x1p53 ? Value(static_cast<int64_t>(std::ceil(number))) : Value(number);
  };
  const auto transfer = [&](const Transfer& moved) {
    Value value;
    value.add("instructions", count(moved.instructions));
    value.add("bytes", count(moved.bytes));
    return value;
  };
  Value value;
  value.add("result", name_of(replayed.result));
  value.add("mte2", transfer(replayed.counts.mte2()));
  value.add("mte1", transfer(replayed.counts.mte1()));
  value.add("cube", {}).add("instructions", count(replayed.counts.mmads));
  value.add("fixpipe", transfer(replayed.counts.c));
  value.add("unchecked", replayed.unchecked.empty() ? Value() : Value(join(replayed.unchecked, "; ")));
  return value;
}

std::string replay_note(const Replay& replayed) {
  if (replayed.result == ReplayResult::skipped) {
    return fmt::format("not replayed: the kernel's loops take over {} unlike steps", ReplayLimits{}.steps);
  }
  const ReplayCounts& counts = replayed.counts;
  const char* shown = replayed.result == ReplayResult::exact ? "C equals the plain product"
                      : replayed.result == ReplayResult::partial
                          ? "no fault in what was replayed"
                          : "every block found its place, but the shape is too large to multiply";
  return fmt::format("replay: {}; MTE2 moved {}, MTE1 {} and the fixpipe {}{}", shown,
                     format_bytes(counts.mte2().bytes), format_bytes(counts.mte1().bytes), format_bytes(counts.c.bytes),
                     replayed.unchecked.empty() ? "" : ". Left unchecked: " + join(replayed.unchecked, "; "));
}

}  // namespace

void add_replay(Record& record, const Problem& problem, const Tiling& tiling) {
  const Replay replayed = replay(problem, tiling);
  record.extras.add(extra::kVerify, replay_value(replayed));
  if (replayed.result != ReplayResult::wrong) return record.notes.push_back(replay_note(replayed));
  record.findings.push_back(finding_of(Fault::replay, replayed.fault));
}

}  // namespace tilingcalc
