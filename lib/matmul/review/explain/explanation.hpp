// "Why this tiling, and what limits it", as plain data. report/explain/ puts it into words and pictures.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "tilingcalc/matmul/choose/solve.hpp"
#include "tilingcalc/matmul/model/roofline.hpp"
#include "tilingcalc/matmul/problem/footprint.hpp"
#include "tilingcalc/matmul/review/explain/advice.hpp"
#include "tilingcalc/matmul/review/explain/rivals.hpp"
#include "tilingcalc/matmul/review/given.hpp"

namespace tilingcalc {

struct BufferContents {
  Buffer buffer = Buffer::l1;
  int64_t used = 0, capacity = 0;
  std::vector<BufferItem> items;
};

enum class RivalKind : uint8_t { ours, unpinned, runner_up, wide };

constexpr std::string_view name_of(RivalKind kind) {
  return std::array{"ours", "unpinned", "runner-up", "wide"}[static_cast<size_t>(kind)];
}

struct Rival {
  RivalKind kind = RivalKind::runner_up;
  Assessed assessed;
  // A runner-up and the wide search's tiling are held against our choice, and the others against the explained tiling.
  bool is_faster = false;
  std::string reason;  // why the slower of the two is so
  bool is_conventional = true;
};

struct Explanation {
  Record record;
  // Empty when the record is invalid.
  std::optional<Problem> problem;
  // Empty when there is no tiling, or a field is out of range. Unknown fields have the values in `assumed`.
  std::optional<Assessed> subject;
  std::vector<Change> assumed;
  Roofline roofline;

  // The buffers in use. For a request without a tiling, as the smallest blocks allowed would fill them.
  std::vector<BufferContents> buffers;
  std::vector<CoreRow> cores;
  std::vector<GroupRow> groups;
  std::vector<Rival> rivals;
  std::vector<Advice> advice;

  // The largest group's rows over the mean.
  double group_imbalance() const;
  double roofline_us() const { return std::max(roofline.cube_us, roofline.memory_us); }
};

// `search.top` counts our choice and its runners-up.
Explanation explain(Checked checked, const SearchOptions& search, Targets& targets = default_targets());

}  // namespace tilingcalc
