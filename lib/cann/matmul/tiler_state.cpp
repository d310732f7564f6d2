#include "tilingcalc/cann/matmul/tiler_state.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "tilingcalc/cann/answers/recorded_answers.hpp"
#include "tilingcalc/cann/matmul/tiling_log.hpp"
#include "tilingcalc/cann/platform_bridge.hpp"
#include "tilingcalc/core/arithmetic.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/matmul/rules/request_rules.hpp"
#include "tilingcalc/platform/catalogue.hpp"
#include "tilingcalc/platform/settings.hpp"

namespace tilingcalc {
namespace {

using platform_ascendc::SocVersion;

ProfilePtr family_profile(const matmul_tiling::PlatformInfo& platform) {
  switch (platform.socVersion) {
    case SocVersion::ASCEND910B: return find_profile("Ascend910B");
    case SocVersion::ASCEND910_93: return find_profile("Ascend910_93");
    case SocVersion::ASCEND310P: return find_profile("Ascend310P");
    case SocVersion::ASCEND310B: return find_profile("Ascend310B");
    case SocVersion::ASCEND950: return find_profile("Ascend950");
    case SocVersion::ASCEND350: return find_profile("Ascend350");
    case SocVersion::RESERVED_VERSION: return platform.l1Size > 0 ? chip_for_nameless(platform.l0CSize) : nullptr;
    default: return nullptr;
  }
}

// A family's usual part may have fewer cores than the one that the caller has.
ProfilePtr with_cores(const ProfilePtr& chip, int64_t cores) {
  for (const ProfilePtr& part : built_in_profiles()) {
    if (part->family != chip->family || part->cube_cores < cores) continue;
    Profile larger = *chip;
    larger.name = part->name;
    larger.cube_cores = part->cube_cores;
    larger.vector_cores = part->vector_cores;
    return std::make_shared<const Profile>(std::move(larger));
  }
  return chip;
}

void complete_shape(Request& request) {
  for (const auto& [computed, stored] : {std::pair{Key::m, Key::org_m}, {Key::n, Key::org_n}, {Key::k, Key::org_ka}}) {
    if (!request.has(computed) && !request.has(stored))
      throw InputError("the shape is not set: call SetShape or SetOrgShape");
    request.set(computed, request.get(computed, request.get(stored)));
  }
}

}  // namespace

TilerState::TilerState(matmul_tiling::MatmulTilerData& data, const platform_ascendc::PlatformAscendC& platform)
    : chip_(profile_of(platform)) {
  data.socVersion = platform.GetSocVersion();
  if (chip_) show_buffers(request, *chip_, data);
}

TilerState::TilerState(matmul_tiling::MatmulTilerData& data, const matmul_tiling::PlatformInfo& platform)
    : chip_(family_profile(platform)) {
  data.socVersion = platform.socVersion;
  const TilingScope* scope = TilingScope::current();
  knows_part_ = chip_ && scope != nullptr && scope->chip && scope->chip->npu_arch == chip_->npu_arch;
  if (knows_part_) chip_ = scope->chip;
  if (!chip_) return;

  // A size within the chip's is a limit of the request; any other describes a different chip.
  const auto take = [&](uint64_t size, std::optional<Key> key, std::string_view setting, int64_t physical) {
    const bool is_limit = key && size <= static_cast<uint64_t>(physical);
    if (size != 0 && !is_limit && size != static_cast<uint64_t>(physical)) {
      Profile changed = *chip_;
      apply_setting(changed, setting, size);
      chip_ = std::make_shared<const Profile>(std::move(changed));
    }
    if (size != 0 && key) request.set(*key, size);
  };
  try {
    take(platform.l1Size, Key::l1_size, "l1_size", chip_->l1_size);
    take(platform.l0CSize, Key::l0c_size, "l0c_size", chip_->l0c_size);
    take(platform.ubSize, Key::ub_size, "ub_size", chip_->ub_size);
    take(platform.l0ASize, std::nullopt, "l0a_size", chip_->l0a_size);
    take(platform.l0BSize, std::nullopt, "l0b_size", chip_->l0b_size);
  } catch (const InputError& error) {
    refuse("PlatformInfo", error.what(), Weight::essential);
  }
  show_buffers(request, *chip_, data);
}

void TilerState::refuse(std::string_view setter, const std::string& reason, Weight weight) {
  refusals_.push_back({setter, fmt::format("{} was refused: {}", setter, reason), weight});
  log_refusal(refusals_.back().message);
}

// The API has no setter for the mode. But only a mix kernel has an operand in UB, or more cores than there are cubes.
void TilerState::resolve_cores(ProfilePtr& chip, const Request& options, int32_t dim) {
  Mode mode = mode_of(Request(options).fill_from(last_.request), *chip);
  last_.request.set(Key::mode, mode);
  if (options.has(Key::cores)) return;
  if (!knows_part_ && dim > chip->cores_in(mode)) chip = with_cores(chip, dim);
  if (mode == Mode::cube && !options.has(Key::mode) && dim > chip->cube_cores && chip->split_cores) {
    mode = Mode::mix;
    last_.notes.push_back(
        fmt::format("SetDim({}) exceeds the {} cube cores, so mix mode is assumed", dim, chip->cube_cores));
  }
  const int64_t cores = std::min<int64_t>(dim, chip->cores_in(mode));
  if (cores < dim)
    last_.notes.push_back(fmt::format("SetDim({}) is more than {} has: using at most {}", dim, chip->name, cores));
  last_.request.set(Key::mode, mode).set(Key::cores, cores);
  if (mode == Mode::cube) return;
  for (const Key key : {Key::l1_size, Key::ub_size}) {
    if (last_.request.get(key) > usual_capacity(*chip, key)) last_.request.unset(key);
  }
}

Problem TilerState::make_problem(const TilingScope* scope, int32_t dim) {
  if (!chip_) throw InputError("the platform is not a chip that the Matmul API supports");
  for (const Refusal& refusal : refusals_) {
    if (refusal.weight == Weight::essential) throw InputError(refusal.message);
    last_.notes.push_back(refusal.message);
  }
  ProfilePtr chip = chip_;
  Request& asked = last_.request;
  complete_shape(asked);
  resolve_cores(chip, scope != nullptr ? scope->options : Request(), dim);
  if (std::ranges::any_of(kAxisKeys, [&](const AxisKeys& keys) { return asked.has(keys.single); })) {
    for (const AxisKeys& keys : kAxisKeys) asked.set(keys.single, asked.get(keys.single, asked.get(keys.size)));
    asked.set(Key::used_cores, asked.get(Key::cores, dim));
  }
  if (scope != nullptr) asked = Request(scope->options).set(Key::mode, asked.get(Key::mode)).fill_from(asked);
  Problem problem = to_problem(asked, chip);
  if (problem.weight_only && (scope == nullptr || !scope->options.has(Key::antiquant_group))) {
    throw InputError(chip->name + " does not multiply " + asked.text(Key::dtype_a) + " by " + asked.text(Key::dtype_b) +
                     ": a weight-only kernel first makes the two types equal, and gives the tiler that type");
  }
  if (problem.input[Side::a].bits > 8 || is_supported(problem) ||
      (scope != nullptr && scope->options.has(Key::dequant)))
    return problem;

  // Quantised operators pass their own types, such as int8 to bfloat16, and scale C on the vector cores.
  Problem scaled = to_problem(Request(asked).set(Key::dequant, Dequant::vector), chip);
  if (!is_supported(scaled)) return problem;
  asked.set(Key::dequant, Dequant::vector);
  last_.notes.emplace_back("the cube alone does not give these types, so the vector cores are taken to dequantise C");
  return scaled;
}

// The batch setters are for IterateBatch, unless the options describe the kernel. GetTiling succeeds without a
// BatchNum, as CANN's does, and the review of its answer finds the fault.
void TilerState::note_iterate_batch(const Request& options) {
  if (!last_.problem->is_batched() || last_.problem->iterates_batch()) return;
  if (options.has(Key::iterate_batch) || options.has(Key::batch_layout)) return;
  last_.request.set(Key::iterate_batch, true);
  last_.problem->needs_batch_num = true;
}

// CANN leaves BatchNum at 0, with which IterateBatch has no buffers. A call usually takes the whole batch, or all the
// heads of one sequence, and a kernel may pass it fewer matrices than BatchNum, so the largest that fits is taken.
bool TilerState::solve_for_iterate_batch(const SearchOptions& search) {
  if (!last_.problem->is_batched() || last_.problem->iterates_batch()) return false;
  Problem problem = *last_.problem;
  for (const int64_t matrices : {problem.batch, ceil_div(problem.batch, problem.layouts[2][0]), int64_t{1}}) {
    if (std::exchange(problem.batch_num, matrices) == matrices) continue;
    Answer answer = solve(problem, search);
    if (!answer.best) continue;
    last_.notes.push_back(
        fmt::format("SetBatchNum was not called, so BatchNum is {}: IterateBatch may take that many matrices at a "
                    "time. CANN's own GetTiling leaves it 0, on which IterateBatch fails",
                    matrices));
    last_.request.set(Key::batch_num, matrices);
    last_.answer = std::move(answer);
    last_.problem = std::move(problem);
    return true;
  }
  last_.notes.emplace_back(
      "no tiling lets IterateBatch take even one matrix, so BatchNum stays 0: the kernel must loop a plain Matmul");
  return false;
}

int64_t TilerState::get_tiling(matmul_tiling::MatmulTilerData& data, std::string_view tiler_class) {
  TilingScope* scope = TilingScope::current();
  last_ = {.request = request, .notes = notes, .setters = log.get_tiling(data, tiler_class)};
  try {
    read_public_data(data, chip_.get(), last_);
    last_.problem = make_problem(scope, std::max(1, data.blockDim));
    const SearchOptions search = scope != nullptr ? scope->search : SearchOptions{.wants_estimates = false};
    const bool chooses_batch_num = tiler_class == "BatchMatmulTiling" && (scope == nullptr || !scope->ships_with_cann);
    if (!chooses_batch_num || !solve_for_iterate_batch(search)) last_.answer = solve(*last_.problem, search);
    if (scope != nullptr) note_iterate_batch(scope->options);
  } catch (const InputError& error) {
    last_.problem.reset();
    last_.answer.findings = {finding_of(Fault::request, error.what())};
  }
  if (scope != nullptr && scope->chip) take_recorded_answer(last_, scope->search, scope->chip->name);
  log_call(last_);
  if (scope != nullptr) scope->calls.push_back(last_);
  return last_.answer.best ? kAccepted : last_.cann_return.value_or(kRefused);
}

int32_t SetterCall::refuse(const std::string& reason, Weight weight) const {
  state_.refuse(setter_, reason, weight);
  return kRefused;
}

int32_t SetterCall::set_sizes(std::initializer_list<std::pair<Key, int32_t>> sizes, Weight weight) const {
  for (const auto& [key, size] : sizes) {
    if (size <= 0 && size != kNotSet)
      return refuse(fmt::format("{} is {} but must be positive", name_of(key), size), weight);
  }
  for (const auto& [key, size] : sizes) set_public_size(data_, key, size);
  return kAccepted;
}

}  // namespace tilingcalc
