#include "tilingcalc/matmul/review/given.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/core/arithmetic.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/faults.hpp"
#include "tilingcalc/core/folded_batch.hpp"
#include "tilingcalc/matmul/problem/derive.hpp"
#include "tilingcalc/matmul/problem/field_ranges.hpp"
#include "tilingcalc/matmul/review/launch_checks.hpp"
#include "tilingcalc/matmul/rules/request_rules.hpp"
#include "tilingcalc/platform/catalogue.hpp"

namespace tilingcalc {
namespace {

struct Setting {
  Request request;
  ProfilePtr chip;
  std::vector<std::string> notes;
};

// These defaults bear on the verdict, so they are listed when they are taken.
constexpr std::array kStatedKeys{Key::dtype_a, Key::dtype_b, Key::dtype_c, Key::format_a,        Key::format_b,
                                 Key::trans_a, Key::trans_b, Key::bias,    Key::kernel_template, Key::mode};

void set_default(Request& request, Key key, int64_t value) {
  if (!request.has(key) && value > 0) request.set(key, value);
}

// A field that is missing gives 0.
int64_t given(const Record& record, Field field) { return record.known.contains(field) ? (*record.tiling)[field] : 0; }

void read_shape(const Record& record, Request& request) {
  const auto read = [&](Axis axis, std::initializer_list<std::pair<Field, Key>> stored) {
    const Key size = kAxisKeys[axis].size;
    if (request.has(size)) return;
    int64_t least = 0;
    bool named = false;
    for (const auto& [field, key] : stored) {
      set_default(request, key, given(record, field));
      named = named || record.known.contains(field);
      if (request.has(key)) least = least == 0 ? request.get(key) : std::min(least, request.get(key));
    }
    set_default(request, size, least);
    // `range` reports a size that is not positive; the other rules go on with one core's block.
    if (named) set_default(request, size, std::max<int64_t>(1, given(record, kSingleFields[axis])));
  };
  read(Axis::m, {{Field::M, Key::org_m}});
  read(Axis::n, {{Field::N, Key::org_n}});
  read(Axis::k, {{Field::Ka, Key::org_ka}, {Field::Kb, Key::org_kb}});
  if (!request.has(Key::bias) && record.known.contains(Field::isBias)) {
    request.set(Key::bias, record.tiling->isBias == 1);
  }
}

// Gives the batch and MX, as far as the fields that echo their setters show them.
Request modes_shown(const Record& record, const Request& request) {
  Request shown;
  const auto dtype = request.get(Key::dtype_a, Dtype::float16);
  if (given(record, Field::mxTypePara) != 0 && bits_of(dtype) <= 8 && !is_integer(dtype)) shown.set(Key::mx, true);

  std::array<Layout, 3> layouts{};
  auto next = static_cast<size_t>(Field::ALayoutInfoB);
  for (Layout& layout : layouts) {
    for (int32_t& size : layout) size = static_cast<int32_t>(given(record, kFields[next++]));
    if (std::ranges::min(layout) <= 0 || product(layout[0], layout[2], layout[3]) > limits::kMaxSize) return shown;
  }
  if (request.has(Key::batch_a) || request.has(Key::batch_b)) return shown;
  // Only IterateBatch reads the layouts.
  shown.set(Key::iterate_batch, true);
  set_default(shown, Key::batch_num, given(record, Field::BatchNum));
  if (std::ranges::all_of(layouts, [](const Layout& layout) { return layout[2] == 1 && layout[3] == 1; })) {
    return shown.set(Key::batch_a, layouts[0][0])
        .set(Key::batch_b, layouts[1][0])
        .set(Key::batch_layout, BatchLayout::normal);
  }
  return shown.set_layout(Key::layout_a, layouts[0])
      .set_layout(Key::layout_b, layouts[1])
      .set_layout(Key::layout_c, layouts[2]);
}

// Gives the chip as it was when the record was made, if a profile or compiled JSON had changed it.
Profile with_figures(Profile chip, const Resolved& resolved, const Request& request) {
  const auto lay = [&](int64_t& figure, Key key, int64_t recorded, int64_t reserved) {
    if (request.has(key)) {
      figure = std::max(figure, std::min(recorded, request.get(key)));
    } else if (recorded != std::max<int64_t>(0, figure - reserved)) {
      figure = recorded + reserved;
    }
  };
  const bool counts_vectors = chip.counts_vector_cores(mode_of(request, chip));
  lay(counts_vectors ? chip.vector_cores : chip.cube_cores, Key::cores, resolved.cores, 0);
  lay(chip.l1_size, Key::l1_size, resolved.capacity[Buffer::l1], chip.reserved_size);
  lay(chip.l0c_size, Key::l0c_size, resolved.capacity[Buffer::l0c], 0);
  lay(chip.ub_size, Key::ub_size, resolved.capacity[Buffer::ub], chip.reserved_size);
  lay(chip.bt_size, Key::bt_size, resolved.capacity[Buffer::bt], 0);
  chip.l0a_size = resolved.capacity[Buffer::l0a];
  chip.l0b_size = resolved.capacity[Buffer::l0b];
  return chip;
}

void find_chip(const Record& record, Targets& targets, Setting& setting) {
  const Request& request = setting.request;
  const bool has_files = request.has(Key::platform) || request.has(Key::compiled_json);
  const bool trusts_record = record.resolved && !has_files;
  if (trusts_record && request.has(Key::soc) && request.text(Key::soc) == record.soc && !find_profile(record.soc)) {
    Profile chip = with_figures(*chip_named(kDefaultSoc).profile, *record.resolved, request);
    setting.notes.push_back(fmt::format(
        "{} is not a built-in chip: it is taken for an {} with the record's cores and buffers; give --platform for "
        "its own rules and timing",
        record.soc, chip.name));
    chip.name = record.soc;
    setting.chip = std::make_shared<const Profile>(std::move(chip));
    return;
  }
  const std::shared_ptr<const Target> target = targets.of(request);
  setting.chip = target->chip;
  setting.notes.insert(setting.notes.end(), target->notes.begin(), target->notes.end());
  if (!trusts_record) return;
  if (Profile chip = with_figures(*target->chip, *record.resolved, request); chip != *target->chip) {
    setting.notes.push_back(fmt::format("the record's cores and buffers are not those of {}, and are used", chip.name));
    setting.chip = std::make_shared<const Profile>(std::move(chip));
  }
}

// The cube alone does not give some types, such as int8 to bfloat16 on a 910B.
bool needs_vector_stage(Request request, const ProfilePtr& chip) {
  if (request.has(Key::dequant) || !request.has(Key::dtype_c) || bits_of(request.get(Key::dtype_a, Dtype::float16)) > 8)
    return false;
  return !is_supported(to_problem(request, chip)) &&
         is_supported(to_problem(request.set(Key::dequant, Dequant::vector), chip));
}

// A tiling with the rows of the whole batch as its M is for a kernel that folds the batch, as ours does.
void fold_as_tiled(const Record& record, Request& request) {
  if (const Request folded = with_batch_folded(request); folded.get(Key::m) == given(record, Field::M))
    request = folded;
}

// The kernel was told these sizes, so they are those of the fields that the file lacks.
void fill_fields_from_pins(const Request& request, Record& record) {
  const auto fill = [&](Field field, Key pin) {
    if (record.known.contains(field) || request.get(pin) == 0) return;
    (*record.tiling)[field] = narrow(request.get(pin));
    record.known.insert(field);
  };
  fill(Field::usedCoreNum, Key::used_cores);
  for (const Axis axis : kAxes) {
    fill(kBaseFields[axis], kAxisKeys[axis].base);
    fill(kSingleFields[axis], kAxisKeys[axis].single);
  }
}

bool launch_shows_mix(const Record& record, const Setting& setting) {
  return !setting.request.has(Key::mode) && record.known.contains_all(kGridFields) &&
         in_range(*record.tiling, kGridFields) &&
         is_mix_launch(to_problem(setting.request, setting.chip), *record.tiling, record.block_dim);
}

// Lists in `assumed` each key that neither the record nor the flags state.
Setting setting_of(const Record& record, const GivenOptions& options, std::vector<Change>& assumed) {
  Setting setting{record.request};
  Request& request = setting.request;
  fold_as_tiled(record, request.fill_from(options.flags));
  for (const Key key : kShapeKeys) set_default(request, key, options.implied.get(key));
  const bool has_rows = request.has(Key::m);
  read_shape(record, request);

  Request stated = request;
  Request guessed = options.implied;
  if (request.has(Key::soc) || request.has(Key::platform)) guessed.unset(Key::soc).unset(Key::cores);
  for (const Side side : kSides) {
    const Key dtype = kSideKeys[side].dtype;
    if (request.has(dtype)) guessed.set(kSideKeys[other(side)].dtype, request.get(dtype));
  }
  request = with_keys_from_fields(request.fill_from(guessed), record);
  find_chip(record, *options.targets, setting);
  if (!has_rows && to_problem(request, setting.chip).weight_only)
    throw InputError("a weight-only tiling's M may be 2 or 3 times the layer's rows: give --m, --n and --k");
  if (needs_vector_stage(request, setting.chip)) request.set(Key::dequant, Dequant::vector);
  if (launch_shows_mix(record, setting)) request.set(Key::mode, Mode::mix);

  Request full = with_defaults(request, *setting.chip);
  full.parse(Key::soc, setting.chip->name).set(Key::mode, mode_of(request, *setting.chip));
  // A weight-only layer's distribution follows from its kernel, so it is no guess.
  if (is_weight_only(full.get<Dtype>(Key::dtype_a), full.get<Dtype>(Key::dtype_b))) stated.set(Key::distribution, 0);
  for (const Key key : kKeys) {
    const bool matters = request.has(key) || std::ranges::count(kStatedKeys, key) != 0 ||
                         (key == Key::soc && !request.has(Key::platform));
    if (matters && !stated.has(key)) assumed.push_back({std::string(name_of(key)), full.text(key)});
  }
  return setting;
}

// Throws InputError.
void add_subject(Submission& submission, const GivenOptions& options) {
  Record& record = submission.record;
  fill_fields_from_pins(Request(record.request).fill_from(options.flags).fill_from(options.implied), record);
  const Tiling unedited = *record.tiling;
  for (const Edit& edit : options.edits) {
    (*record.tiling)[edit.field] = edit.value;
    record.known.insert(edit.field);
    if (edit.field == Field::usedCoreNum) record.block_dim.reset();
  }
  Setting setting = setting_of(record, options, submission.assumed);
  const Problem problem = to_problem(setting.request, setting.chip);
  if (!options.edits.empty()) {
    record.tiling = edited(problem, unedited, record.known, options.edits);
    record.measured.reset();
  }

  record.soc = setting.chip->name;
  record.request = with_defaults(setting.request, *setting.chip).parse(Key::soc, record.soc);
  record.runners_up.clear();
  record.notes = std::move(setting.notes);
  submission.chip = setting.chip;
  submission.is_piece = record.piece_time_us.has_value();
  submission.subjects.push_back({"", setting.request, problem, *record.tiling, record.known});
}

}  // namespace

Request with_keys_from_fields(Request request, const Record& record) {
  read_shape(record, request);
  return request.fill_from(modes_shown(record, request));
}

std::string unstated_essentials(const Record& record, const GivenOptions& options) {
  const Request stated = Request(record.request).fill_from(options.flags).fill_from(options.implied);
  const bool has_chip = stated.has(Key::soc) || stated.has(Key::platform) || stated.has(Key::compiled_json);
  const bool has_type = stated.has(Key::dtype_a) || stated.has(Key::dtype_b);
  if (has_chip) return has_type ? "" : "the input does not say which type A and B have: give --dtype";
  return has_type ? "the input does not say which chip it is for: give --soc or --platform"
                  : "the input does not say which chip it is for, or which type A and B have: give --soc and --dtype";
}

Submission submit_given(Record record, const GivenOptions& options) {
  Submission submission{std::move(record)};
  if (submission.record.status == Status::invalid || !submission.record.tiling) return submission;
  try {
    add_subject(submission, options);
  } catch (const InputError& error) {
    submission.record.status = Status::invalid;
    submission.record.findings = {finding_of(Fault::input, error.what())};
  }
  return submission;
}

}  // namespace tilingcalc
