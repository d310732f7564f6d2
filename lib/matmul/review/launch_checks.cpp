#include "tilingcalc/matmul/review/launch_checks.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/core/faults.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/matmul/problem/grid.hpp"

namespace tilingcalc {
namespace {

// A stored record may have the finding already.
void report(Record& record, Fault fault, std::string message) {
  Finding finding = finding_of(fault, std::move(message));
  if (std::ranges::count(record.findings, finding) == 0) record.findings.push_back(std::move(finding));
}

void check_block_dim(uint32_t block_dim, bool uses_matmul, const Profile* chip, Record& record) {
  if (block_dim == 0) return report(record, Fault::block_dim, "block dim is 0, so no core would run: call SetBlockDim");
  if (chip == nullptr) return;
  // A kernel that uses the cube is launched by cube core, each with its vector cores.
  const int64_t cores = chip->cores_in(uses_matmul ? Mode::cube : Mode::mix);
  if (block_dim <= cores) return;
  const char* kind = !chip->split_cores ? "" : uses_matmul ? "cube " : "vector ";
  report(record, Fault::block_dim_beyond_cores,
         fmt::format("block dim {} is beyond the {} {}cores of {}", block_dim, cores, kind, chip->name));
}

// In mix mode the vector cores send their work to the cube through the system workspace.
void check_workspace(const std::vector<uint64_t>& sizes, const Submission& submission, Record& record) {
  const Profile& chip = *submission.chip;
  const uint64_t first = sizes.empty() ? 0 : sizes.front();
  if (first >= static_cast<uint64_t>(chip.system_workspace)) return;
  const bool is_mix = std::ranges::any_of(
      submission.subjects, [&](const Subject& subject) { return chip.counts_vector_cores(subject.problem.mode); });
  report(record, is_mix ? Fault::system_workspace : Fault::system_workspace_cube_only,
         fmt::format("{} needs a system workspace of {} bytes, but {}: add GetLibApiWorkSpaceSize()",
                     is_mix             ? "Matmul in mix mode"
                     : chip.split_cores ? "unless the kernel is built with ASCENDC_CUBE_ONLY, Matmul"
                                        : "Matmul",
                     chip.system_workspace,
                     sizes.empty() ? "no workspace was asked for" : fmt::format("workspace 0 has {}", first)));
}

void check_memory(const std::vector<uint64_t>& sizes, const Submission& submission, Record& record) {
  const Profile& chip = *submission.chip;
  // A profile need not give its memory, and no device has this much.
  constexpr int64_t kBeyondAnyDevice = int64_t{1} << 40;
  const int64_t memory = chip.memory_size != 0 ? chip.memory_size : kBeyondAnyDevice;
  double total = 0;
  for (const uint64_t size : sizes) total += static_cast<double>(size);
  if (total <= static_cast<double>(memory)) return;
  report(record, Fault::workspace_size,
         fmt::format("the workspace of {} cannot be allocated on {}{}", format_bytes(total), chip.name,
                     submission.conduct ? "; it is asked for at " + submission.conduct->workspace_place : ""));
}

void check_tiling_data(const OperatorConduct& conduct, Record& record) {
  if (conduct.data_size == 0 && conduct.data_end > 0) {
    report(record, Fault::data_size,
           "the tiling data's size was never set, so the kernel would get none: call SetDataSize");
  } else if (conduct.data_size < conduct.data_end) {
    report(record, Fault::data_size,
           fmt::format("the tiling data's size is {}, but what was written to it ends at byte {}", conduct.data_size,
                       conduct.data_end));
  } else if (conduct.lost_its_tiling) {
    report(record, Fault::data_size, "GetTiling's answer was never written to the tiling data: call SaveToBuffer");
  }
}

void check_conduct(const OperatorConduct& conduct, Record& record) {
  check_tiling_data(conduct, record);
  if (conduct.ignored_failure) {
    report(
        record, conduct.left_tiling_empty ? Fault::get_tiling_ignored : Fault::get_tiling_done_without,
        fmt::format("GetTiling returned -1, but the tiling function reported success with {}. It failed because {}",
                    conduct.left_tiling_empty ? "an empty TCubeTiling" : "no TCubeTiling", *conduct.ignored_failure));
  }
  if (!conduct.unselected_key.empty()) report(record, Fault::tiling_key, conduct.unselected_key);
  for (const std::string& misread : conduct.misread_attributes) report(record, Fault::attr_type, misread);
}

int64_t cores_with_work(const Problem& problem, const Tiling& tiling) {
  // The host cannot know how many blocks the groups will make.
  if (problem.is_grouped()) return tiling.usedCoreNum;
  return std::min<int64_t>(tiling.usedCoreNum, call_count(problem, tiling));
}

}  // namespace

void check_launch(const Submission& submission, Record& record) {
  const bool uses_matmul =
      !submission.subjects.empty() || (submission.conduct && submission.conduct->called_get_tiling);
  if (record.block_dim) check_block_dim(*record.block_dim, uses_matmul, submission.chip.get(), record);
  if (record.tiling_key == UINT64_MAX && (!submission.conduct || submission.conduct->unselected_key.empty())) {
    report(record, Fault::tiling_key,
           "the tiling key is 2^64-1, which stands for an invalid key, so no kernel would be found");
  }
  if (uses_matmul && record.workspace_sizes) check_workspace(*record.workspace_sizes, submission, record);
  if (submission.chip && record.workspace_sizes) check_memory(*record.workspace_sizes, submission, record);
  if (submission.conduct) check_conduct(*submission.conduct, record);
}

int64_t cores_running(const Problem& problem, const Tiling& tiling, std::optional<uint32_t> block_dim) {
  const int64_t started = block_dim.value_or(0) * problem.chip->cores_per_cube(problem.mode);
  // A block dim of 0 has a finding of its own.
  return started != 0 && started < cores_with_work(problem, tiling) ? started : tiling.usedCoreNum;
}

void check_cores_started(const Problem& problem, const Tiling& tiling, Record& record) {
  const int64_t started = cores_running(problem, tiling, record.block_dim), working = cores_with_work(problem, tiling);
  if (started >= working) return;
  report(record, Fault::block_dim,
         fmt::format("block dim {} starts {} of the {} cores that have work, so part of C is never computed: it must "
                     "be at least {}",
                     *record.block_dim, started, working, block_dim_for(*problem.chip, problem.mode, working)));
}

void check_operator_workspace(const Problem& problem, const Tiling& tiling, Record& record) {
  // Only of the built-in operator do we know what its kernel keeps in workspace.
  if (!record.workspace_sizes || (!record.workspace_parts && record.kernel.empty())) return;
  const uint64_t first = record.workspace_sizes->empty() ? 0 : record.workspace_sizes->front();
  const uint64_t needed = workspace_for(problem, tiling);
  if (first >= needed || operator_workspace(problem, tiling) == 0) return;
  report(record, Fault::workspace_size,
         fmt::format("workspace 0 has {} bytes, but the kernel uses {}, and would write past its end", first, needed));
}

bool is_mix_launch(const Problem& cube_problem, const Tiling& tiling, std::optional<uint32_t> block_dim) {
  const auto is_launch_of = [&](int64_t cores) {
    return *block_dim == block_dim_for(*cube_problem.chip, Mode::mix, cores);
  };
  return cube_problem.mode == Mode::cube && cube_problem.chip->cores_per_cube(Mode::mix) > 1 &&
         cores_running(cube_problem, tiling, block_dim) < tiling.usedCoreNum &&
         (is_launch_of(tiling.usedCoreNum) || is_launch_of(cube_problem.cores));
}

bool is_launch_check(std::string_view id) {
  return id == id_of(Fault::block_dim) || id == id_of(Fault::system_workspace) || id == id_of(Fault::workspace_size);
}

}  // namespace tilingcalc
