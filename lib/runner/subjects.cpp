#include "tilingcalc/runner/subjects.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "tilingcalc/core/arithmetic.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/matmul/problem/field_ranges.hpp"
#include "tilingcalc/matmul/review/given.hpp"
#include "tilingcalc/matmul/review/launch_checks.hpp"
#include "tilingcalc/matmul/rules/nearest.hpp"
#include "tilingcalc/matmul/rules/request_rules.hpp"
#include "tilingcalc/matmul/rules/rules.hpp"

namespace tilingcalc {
namespace {

std::string edits_text(const Tiling& answer, const Tiling& found) {
  std::vector<std::string> edits;
  for (const Field field : kFields) {
    if (found[field] != answer[field])
      edits.push_back(fmt::format("{} {} to {}", name_of(field), answer[field], found[field]));
  }
  return join(edits);
}

// Gives `keys` the type of the first tensor that the cube can take there. It tells whether there is one.
bool take_type(Request& request, std::initializer_list<Key> keys, const std::vector<Port>& ports,
               const ProfilePtr& chip) {
  for (const Port& port : ports) {
    if (port.empty()) continue;
    Request probe = parse_request("m=256 n=256 k=256");
    if (request.has(Key::dtype_a)) probe.set(Key::dtype, request.get(Key::dtype_a));
    for (const Key key : keys) probe.set(key, port.front().dtype);
    if (!is_supported(to_problem(probe, chip))) continue;
    for (const Key key : keys) request.set(key, port.front().dtype);
    return true;
  }
  return false;
}

// Throws InputError when the fields describe no matmul.
Subject hand_filled_subject(const Tiling& tiling, const OperatorRun& run) {
  // Such a struct only carries the sizes, for a kernel whose blocks are constants.
  if (tiling.baseM == 0 && tiling.baseN == 0 && tiling.baseK == 0) throw InputError("it has no base block");
  Request request = run.scope.options;
  // What overflows a buffer in 8 bits does so in any wider type too.
  if (!take_type(request, {Key::dtype_a, Key::dtype_b}, run.op.inputs, run.chip))
    request.set(Key::dtype_a, Dtype::int8).set(Key::dtype_b, Dtype::int8);
  take_type(request, {Key::dtype_c}, run.op.outputs, run.chip);
  if (!request.has(Key::mode) && run.chip->split_cores && tiling.usedCoreNum > run.chip->cube_cores)
    request.set(Key::mode, Mode::mix);
  request = with_keys_from_fields(request, {.tiling = tiling});
  return {.request = request, .problem = to_problem(request, run.chip), .tiling = tiling};
}

// The settings of a kernel that could explain a tiling which GetTiling did not make so.
std::vector<Change> kernel_guesses(const Subject& subject, bool is_hand_filled) {
  const Tiling& tiling = subject.tiling;
  const Problem& problem = subject.problem;
  std::vector<Change> guesses;
  // The vendor's own kernels deal single base blocks to all the cores in turn.
  if (tiling.usedCoreNum == problem.cores && tiling.singleCoreM <= tiling.baseM && tiling.singleCoreN <= tiling.baseN)
    guesses.push_back({"distribution", "cyclic"});
  if (is_hand_filled)
    guesses.insert(guesses.end(), {{"split_k", "1"}, {"trans_b", "1"}, {"trans_a", "1"}, {"template", "norm"}});
  return guesses;
}

// Keeps each guess under which the tiling breaks fewer rules, so that no finding rests on a guess that may be wrong.
void guess_kernel(Subject& subject, bool is_hand_filled, const Request& flags, std::vector<std::string>& notes) {
  const auto faults_in = [&](const Problem& problem) {
    const Breaks breaks = breaks_of(problem, subject.tiling);
    return std::tuple(!is_supported(problem), breaks.errors.count(), breaks.warnings.count());
  };
  std::vector<std::string> kept;
  for (const Change& guess : kernel_guesses(subject, is_hand_filled)) {
    if (flags.has(key_spelt(guess.name).value())) continue;
    const Request request = changed(subject.request, {guess});
    const Problem problem = to_problem(request, subject.problem.chip);
    if (faults_in(problem) >= faults_in(subject.problem)) continue;
    subject = {subject.name, request, problem, subject.tiling};
    kept.push_back(guess.name + " " + guess.value);
  }
  if (!kept.empty())
    notes.push_back(fmt::format("{} suits a kernel with {}, which is assumed", subject.name, join(kept)));
}

void read_mode_from_launch(Subject& subject, const OperatorRun& run, std::vector<std::string>& notes) {
  const std::optional<uint32_t> block_dim = run.result.set.block_dim;
  if (run.scope.options.has(Key::mode) || !is_mix_launch(subject.problem, subject.tiling, block_dim)) return;
  const ProfilePtr chip = subject.problem.chip;
  subject.request.set(Key::mode, Mode::mix);
  for (const Key key : {Key::l1_size, Key::ub_size}) {
    if (subject.request.get(key) > usual_capacity(*chip, key)) subject.request.unset(key);
  }
  subject.problem = to_problem(subject.request, chip);
  subject.ours.reset();
  notes.push_back(fmt::format("block dim {} starts usedCoreNum {} only as vector cores, so mix mode is assumed",
                              *block_dim, subject.tiling.usedCoreNum));
}

// The kernel reads A and B in the types that they have, whatever GetTiling was told, unless it has somewhere to keep a
// converted copy. So the tiling must suit the inputs' types.
void read_types_from_inputs(Subject& subject, const OperatorRun& run, std::vector<std::string>& notes) {
  const Problem& told = subject.problem;
  const std::vector<uint64_t>& workspaces = run.result.workspace_sizes;
  const std::vector<int64_t> sizes = input_sizes(run.op);
  const auto could_hold_copy = [&](const Port& port) {
    return !port.empty() && bits_of(port.front().dtype) == told.input[Side::a].bits;
  };
  if (sizes.size() < 2 || std::ranges::any_of(run.op.inputs, could_hold_copy) ||
      std::ranges::any_of(run.op.outputs, could_hold_copy) ||
      std::reduce(workspaces.begin(), workspaces.end()) > static_cast<uint64_t>(run.chip->system_workspace))
    return;
  Request request = subject.request;
  for (const Side side : kSides) {
    const Operand& operand = told.input[side];
    const auto index = static_cast<size_t>(side);
    if (operand.position != Position::gm || sizes[index] != product(operand.batch, operand.org, operand.org_k)) return;
    request.set(kSideKeys[side].dtype, run.op.inputs[index].front().dtype);
  }
  const Problem problem = to_problem(request, told.chip);
  if (!is_supported(problem) || problem.weight_only) return;
  notes.push_back(fmt::format("GetTiling was told {}, but the inputs are {}, so {} is checked for those",
                              name_of(told.input[Side::a].dtype), request.text(Key::dtype_a), subject.name));
  subject = {subject.name, request, problem, subject.tiling};
}

int64_t sum_of_two_largest(std::vector<int64_t> sizes) {
  sizes.resize(sizes.size() + 2);
  std::ranges::sort(sizes, std::greater());
  return sum(sizes[0], sizes[1]);
}

}  // namespace

std::optional<Subject> subject_of(const FoundTiling& found, const OperatorRun& run, std::vector<std::string>& notes) {
  const std::string& name = found.place.name;
  // CANN may have answered a request that we cannot read.
  const TilingCall* call = found.call != nullptr && found.call->problem ? found.call : nullptr;
  Subject subject;
  if (call != nullptr) {
    subject = {name, call->request, *call->problem, found.tiling};
    if (!call->cann_return) subject.ours = call->answer.best;
    for (const auto& more : {call->notes, call->answer.notes}) notes.insert(notes.end(), more.begin(), more.end());
    if (const std::string edits = edits_text(call->answer.best->tiling, found.tiling); !edits.empty())
      notes.push_back(fmt::format("{} was changed after GetTiling: {}", name, edits));
    read_types_from_inputs(subject, run, notes);
  } else {
    try {
      subject = hand_filled_subject(found.tiling, run);
    } catch (const InputError& error) {
      notes.push_back(fmt::format("{} did not come from GetTiling, and cannot be checked: {}", name, error.what()));
      return std::nullopt;
    }
    subject.name = name;
    notes.push_back(fmt::format("{} did not come from GetTiling; it is checked as a matmul of {} inputs", name,
                                subject.request.text(Key::dtype_a)));
  }
  if (in_range(found.tiling, {Field::usedCoreNum, Field::singleCoreM, Field::singleCoreN, Field::singleCoreK}))
    read_mode_from_launch(subject, run, notes);
  if (call == nullptr || call->answer.best->tiling != found.tiling)
    guess_kernel(subject, call == nullptr, run.scope.options, notes);
  return subject;
}

std::vector<int64_t> input_sizes(const OpDescription& op) {
  std::vector<int64_t> sizes;
  for (const Port& port : op.inputs) {
    int64_t& total = sizes.emplace_back();
    for (const TensorDescription& tensor : port) {
      int64_t elements = 1;
      for (const int64_t size : tensor.origin_shape) elements = product(elements, size);
      total = sum(total, elements);
    }
  }
  return sizes;
}

// Only the two largest count on each side, since a bias, scales or a residual of C's size may come with A and B.
bool is_piece_of(const Problem& problem, const OpDescription& op) {
  // A tensor may be padded to whole fractals.
  const auto padded = [&](Axis axis) { return round_up(problem.size[axis], axis == Axis::m ? 1 : kFractal); };
  const int64_t m = padded(Axis::m), n = padded(Axis::n), k = padded(Axis::k);
  return sum_of_two_largest(input_sizes(op)) >
         sum_of_two_largest({product(problem.input[Side::a].batch, m, k), product(problem.input[Side::b].batch, k, n),
                             product(problem.batch, m, n)});
}

}  // namespace tilingcalc
