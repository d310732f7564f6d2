#include "tilingcalc/runner/slips.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/core/arithmetic.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/matmul/model/estimate.hpp"
#include "tilingcalc/matmul/review/check.hpp"

namespace tilingcalc {
namespace {

constexpr const char* kBlockDimRule = "block-dim";

void warn(Record& record, const char* rule, std::string message) {
  if (!message.empty()) record.findings.push_back({rule, Severity::warning, std::move(message)});
}

std::string block_dim_slip(std::optional<uint32_t> block_dim, bool uses_matmul, const Profile& chip) {
  if (!block_dim) return "block dim is 0: SetBlockDim was never called, so no core would run";
  if (*block_dim == 0) return "block dim is 0, so no core would run";
  // A kernel that uses the cube is launched by cube core, each with its vector cores.
  const int64_t cores = chip.cores_in(uses_matmul ? Mode::cube : Mode::mix);
  if (*block_dim <= cores) return "";
  const char* kind = !chip.split_cores ? "" : uses_matmul ? "cube " : "vector ";
  return fmt::format("block dim {} is beyond the {} {}cores of {}", *block_dim, cores, kind, chip.name);
}

std::string short_launch_slip(const Record& record, int64_t launched) {
  return fmt::format(
      "block dim {} starts at most {} of the tiling's usedCoreNum {}: the kernel must loop over blocks, as the "
      "estimate assumes, or part of C is never computed",
      *record.block_dim, launched, record.tiling->usedCoreNum);
}

// The API does not say whether the kernel is a mix one, so only a launch that is too small even for that counts.
void warn_of_short_launch(Record& record, std::span<const TilingCall> calls, const ProfilePtr& chip) {
  if (!record.tiling || !record.estimate || record.block_dim.value_or(0) == 0) return;
  const int64_t launched = *record.block_dim * chip->cores_per_cube(Mode::mix);
  if (launched >= record.tiling->usedCoreNum) return;
  warn(record, kBlockDimRule, short_launch_slip(record, launched));
  // The operator may have described a chip of its own to GetTiling.
  const auto call = std::ranges::find_if(
      calls, [&](const TilingCall& made) { return made.problem && with_defaults(made.request) == record.request; });
  const Problem problem = call != calls.end() ? *call->problem : to_problem(record.request, chip);
  Tiling as_launched = *record.tiling;
  as_launched.usedCoreNum = narrow(*record.block_dim * chip->cores_per_cube(problem.mode));
  record.estimate = estimate(as_run(problem, as_launched), as_launched);
}

std::string data_size_slip(const LaunchResult& result, std::span<const FieldLayout> structs) {
  const size_t size = result.tiling_data.size();
  if (size == 0) return "the tiling data's size was never set, so the kernel would get none: call SetDataSize";
  for (const FieldLayout& saved : structs) {
    const size_t end =
        saved.offset + (saved.fields.empty() ? 0 : saved.fields.back().offset + saved.fields.back().size);
    if (end > size) return fmt::format("the tiling data's size is {}, but {} ends at byte {}", size, saved.type, end);
  }
  return "";
}

std::string workspace_slip(const std::vector<uint64_t>& sizes, const Profile& chip) {
  const uint64_t first = sizes.empty() ? 0 : sizes.front();
  if (first >= static_cast<uint64_t>(chip.system_workspace)) return "";
  return fmt::format("Matmul needs a system workspace of {} bytes, but {}: add GetLibApiWorkSpaceSize()",
                     chip.system_workspace,
                     sizes.empty() ? "no workspace was asked for" : fmt::format("workspace 0 has {}", first));
}

}  // namespace

void warn_of_misreads(Record& record, const OpDescription& op, const LaunchResult& result) {
  for (const Misread& misread : result.misreads) {
    const Attribute& attribute = op.attributes[misread.attribute];
    warn(record, "attr-type",
         fmt::format("attribute {} ({}) has type {}, but was read as {}", misread.attribute, in_quotes(attribute.name),
                     type_name_of(attribute.value), misread.read_as));
  }
}

void warn_of_slips(Record& record, const LaunchResult& result, std::span<const FieldLayout> structs,
                   std::span<const TilingCall> calls, const ProfilePtr& chip) {
  const bool uses_matmul = !calls.empty() || record.tiling;
  warn(record, kBlockDimRule, block_dim_slip(result.set.block_dim, uses_matmul, *chip));
  warn_of_short_launch(record, calls, chip);
  warn(record, "data-size", data_size_slip(result, structs));
  if (uses_matmul) warn(record, "system-workspace", workspace_slip(result.workspace_sizes, *chip));
}

}  // namespace tilingcalc
