#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <deque>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/limits.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/input/readers.hpp"
#include "tilingcalc/input/requests/calls.hpp"
#include "tilingcalc/input/requests/transposes.hpp"
#include "tilingcalc/op/nz_shape.hpp"
#include "tilingcalc/op/wrapped_matmuls.hpp"
#include "tilingcalc/platform/catalogue.hpp"

namespace tilingcalc {
namespace {

// Those up to `hf32` make a call what it is: rows that agree in them are repeats.
// clang-format off
enum class Col : uint8_t {
  type, in_shapes, in_types, in_formats, out_shapes, out_types, out_formats, hf32,
  name, core_kind, duration, blocks, core_time, core_cycles
};
constexpr EnumArray<Col, std::array<std::string_view, 4>, 14> kNames{{{
    {"OP Type", "Type"}, {"Input Shapes"}, {"Input Data Types"}, {"Input Formats"},
    {"Output Shapes"}, {"Output Data Types"}, {"Output Formats"}, {"HF32 Eligible"},
    {"Op Name", "Name"}, {"Task Type", "Accelerator Core"}, {"Task Duration(us)", "Duration(us)", "Average Duration(us)", "Avg Time(us)"},
    {"Block Num", "Block Dim"}, {"aicore_time(us)"}, {"aic_total_cycles"}}}};
// clang-format on
using Identity = EnumArray<Col, std::string, static_cast<size_t>(Col::hf32) + 1>;

struct Call {
  int64_t line = 0;
  const Identity* identity = nullptr;  // null for a row that could not be read
  std::string name, error;
  int64_t count = 0, timed = 0, blocks = 0;
  double total_us = 0;
};

std::string_view unquoted(std::string_view cell) {
  while (cell.starts_with('"')) cell.remove_prefix(1);
  while (cell.ends_with('"')) cell.remove_suffix(1);
  return same_name(cell, "N/A") ? "" : trim(cell);
}

TensorDescription tensor_of(std::string_view shape, std::string_view type, std::string_view format) {
  Dims sizes;
  for (const std::string_view size : split(shape, ',')) sizes.push_back(parse_integer(size, 1, limits::kMaxSize));
  expect_at_most(sizes.size(), limits::kRank, "dimensions");
  TensorDescription tensor = plain_tensor("", parse_dtype(type), sizes);
  if (!trim(format).empty()) tensor.storage_format = parse_tensor_format(trim(format));
  // Some rows show an NZ weight's origin shape, which its rank gives away.
  if (tensor.storage_format != ge::FORMAT_FRACTAL_NZ || sizes.size() == 2 || sizes.size() == 3)
    return reshaped(std::move(tensor), sizes);
  const std::optional<Dims> padded = nz_origin_shape(sizes, tensor.dtype);
  if (!padded) throw InputError(in_quotes(shape) + " is not the shape of an NZ tensor");
  tensor.origin_shape = *padded;
  return tensor;
}

// An absent optional input keeps its place, with no shape.
std::vector<Port> ports_of(const Identity& cells, Col shapes_column, Col types_column, Col formats_column) try {
  const auto shapes = split(cells[shapes_column], ';');
  auto types = split(cells[types_column], ';'), formats = split(cells[formats_column], ';');
  types.resize(shapes.size());
  formats.resize(shapes.size());
  std::vector<Port> ports(shapes.size());
  for (size_t i = 0; i < shapes.size(); ++i) {
    if (trim(shapes[i]).empty()) continue;
    if (trim(types[i]).empty()) throw InputError(fmt::format("{} has no type for it", kNames[types_column][0]));
    ports[i].push_back(tensor_of(shapes[i], types[i], formats[i]));
  }
  return ports;
} catch (const InputError& error) {
  throw InputError(fmt::format("{} {}", kNames[shapes_column][0], in_quotes(cells[shapes_column])), error.what());
}

void describe(const Identity& cells, const Reading& reading, Case& row) {
  if (cells[Col::in_shapes].empty())
    throw InputError("the capture has no shapes for this operator; record them (level 1)");
  OpDescription call{cells[Col::type], ports_of(cells, Col::in_shapes, Col::in_types, Col::in_formats),
                     ports_of(cells, Col::out_shapes, Col::out_types, Col::out_formats)};
  std::vector<std::string> open;
  if (reading.wanted != Wanted::user_operator) {
    unwrap_call(row, call, reading);
    // A grouped matmul's rows are never transposed.
    const bool is_grouped = row.record.request.has(Key::groups);
    for (const Key key :
         infer_transposes(call, is_grouped ? Request(reading.flags).unset(Key::trans_a) : reading.flags)) {
      if (is_grouped && key == Key::trans_a) continue;
      open.emplace_back(name_of(key));
      row.notes.push_back(fmt::format("{} is ambiguous, as the shapes fit either way: it is off unless {} is given",
                                      name_of(key), flag_of(key)));
    }
    const bool is_float32 = call.inputs[0][0].dtype == Dtype::float32;
    if (is_float32 && same_name(cells[Col::hf32], "YES")) row.record.request.set(Key::hf32, true);
  }
  row.record.extras.add("ambiguous", open.empty() ? Value() : Value(join(open, " ")));
  set_call(row, std::move(call), reading);
}

// Throws UntiledKind.
Case row_of(const Call& call, const Reading& reading) {
  if (call.identity == nullptr) return unreadable_case(call.line, call.error);
  Case row{call.line};
  row.record.extras.add("name", call.name);
  row.record.extras.add("type", (*call.identity)[Col::type]);
  try {
    describe(*call.identity, reading, row);
  } catch (const UntiledKind&) {
    throw;
  } catch (const InputError& error) {
    row.refuse(error.what());
  }
  row.record.extras.add("measured_block_dim", call.blocks > 0 ? Value(call.blocks) : Value());
  row.record.extras.add(extra::kCalls, call.count);
  row.record.extras.add(extra::kMeasured, call.timed > 0 ? Value(rounded(call.total_us / call.timed)) : Value());
  return row;
}

class Capture {
 public:
  Capture(const CsvReader& table, Reading& reading) : table_(table), reading_(reading) {
    for (size_t i = 0; i < kNames.size(); ++i) columns_.at(i) = table.find(kNames.at(i));
    for (const Col column : {Col::type, Col::in_shapes, Col::in_types}) {
      if (columns_[column] || (column == Col::type && !reading.user_operator.empty())) continue;
      throw InputError(place_in(reading.source, table.header_line()),
                       fmt::format("a capture needs the column {}; {}", in_quotes(kNames[column][0]),
                                   column == Col::type ? "if all rows are of one type, name it with --op"
                                                       : "shapes and types are recorded from level 1"));
    }
    if (columns_[Col::duration]) {
      reading.skip_timed("", 0);
      return;
    }
    reading.remark(fmt::format("warning: {}: there is no column {} or {}, and so no measured time", reading.source,
                               kNames[Col::duration][0], kNames[Col::duration][1]));
  }

  void add(const CsvRow& row) {
    try {
      if (!row.error.empty()) throw InputError(row.error);
      if (!is_picked(row)) return skip(cell(row, Col::type), 1, hint(row, Col::duration));
      merge(row);
    } catch (const InputError& error) {
      calls_.push_back({.line = row.line, .error = error.what()});
    }
    expect_at_most(calls_.size(), limits::kProfiledCalls, "different calls", reading_.source);
  }

  void finish() const {
    for (const Call& call : calls_) {
      try {
        reading_.take(row_of(call, reading_));
      } catch (const UntiledKind& untiled) {
        skip((*call.identity)[Col::type], call.count, call.total_us, untiled.kind);
      }
    }
    if (clock_mhz_ > 0) remark_on_chip();
  }

 private:
  void skip(std::string_view type, int64_t rows, double time_us, const std::string& kind = "") const {
    const std::string name = kind.empty() ? std::string(type) : fmt::format("{} ({})", type, kind);
    for (int64_t row = 0; row < rows; ++row) reading_.skip(name);
    if (is_named_like_matmul(type)) reading_.skip_timed(name, time_us);
  }

  std::string_view cell(const CsvRow& row, Col column) const {
    if (columns_[column]) return unquoted(row.cells[*columns_[column]]);
    return column == Col::type ? std::string_view(reading_.user_operator) : "";
  }

  std::optional<double> number(const CsvRow& row, Col column) const try {
    return table_.measurement(std::string(cell(row, column)));
  } catch (const InputError& error) {
    throw InputError(table_.header()[*columns_[column]], error.what());
  }

  // For the figures that only hint at the chip: one that cannot be read is no reason to refuse its row.
  double hint(const CsvRow& row, Col column) const try {
    return number(row, column).value_or(0);
  } catch (const InputError&) {
    return 0;
  }

  // A whole model is in the file, so `--op matmul` cannot mean every row: only what may be a matmul.
  bool is_picked(const CsvRow& row) const {
    const std::string_view type = cell(row, Col::type);
    if (reading_.wanted == Wanted::known_matmuls) return is_known_matmul(type);
    if (reading_.wanted == Wanted::user_operator) return same_name(type, reading_.user_operator);
    const std::string_view core = cell(row, Col::core_kind);
    return is_named_like_matmul(type) || (is_among(core, {"AI_CORE", "MIX_AIC"}) && fits_matmul(identity_of(row)));
  }

  bool fits_matmul(const Identity& identity) const try {
    Case row;
    describe(identity, reading_, row);
    return row.error.empty();
  } catch (const InputError&) {
    return false;
  }

  Identity identity_of(const CsvRow& row) const {
    Identity identity;
    for (size_t i = 0; i < identity.size(); ++i) identity.at(i) = cell(row, static_cast<Col>(i));
    return identity;
  }

  void merge(const CsvRow& row) {
    const std::optional<double> duration = number(row, Col::duration);
    const double blocks = std::min<double>(number(row, Col::blocks).value_or(0), limits::kMaxSize);
    const double core_us = hint(row, Col::core_time), cycles = hint(row, Col::core_cycles);
    const auto [entry, is_new] = index_.try_emplace(identity_of(row), calls_.size());
    if (is_new) {
      calls_.push_back({.line = row.line,
                        .identity = &entry->first,
                        .name = std::string(cell(row, Col::name)),
                        .blocks = std::llround(blocks)});
    }
    Call& call = calls_[entry->second];
    ++call.count;
    call.timed += duration ? 1 : 0;
    call.total_us += duration.value_or(0);

    most_blocks_ = std::max(most_blocks_, call.blocks);
    // The longest call gives the clock most exactly.
    if (core_us <= longest_us_ || blocks == 0) return;
    longest_us_ = core_us;
    clock_mhz_ = cycles / core_us / blocks;
  }

  // The file does not name its chip, but the clock and the widest call narrow it down.
  void remark_on_chip() const {
    constexpr double kClockTolerance = 0.01;
    constexpr size_t kMostNamed = 5;
    const ProfilePtr asked = find_profile(reading_.flags.text(Key::soc));
    std::vector<std::string> names;
    for (const ProfilePtr& chip : built_in_profiles()) {
      const bool clock_fits = std::abs(clock_mhz_ / chip->clock_mhz - 1) < kClockTolerance;
      if (!clock_fits || chip->cube_cores < most_blocks_) continue;
      if (asked && asked->name == chip->name) return;
      names.insert(chip->cube_cores == most_blocks_ ? names.begin() : names.end(), chip->name);
    }
    if (names.empty()) return;
    if (names.size() > kMostNamed) {
      names.resize(kMostNamed);
      names.emplace_back("others");
    }
    reading_.remark(fmt::format("note: the capture ran at {:.0f} MHz on up to {} cores, which fits {}; --soc chooses",
                                clock_mhz_, most_blocks_, join_or(names)));
  }

  const CsvReader& table_;
  Reading& reading_;
  EnumArray<Col, std::optional<size_t>, kNames.size()> columns_;
  std::map<Identity, size_t> index_;
  std::deque<Call> calls_;
  double longest_us_ = 0, clock_mhz_ = 0;
  int64_t most_blocks_ = 0;
};

}  // namespace

bool is_profiler_column(std::string_view name) {
  // The bare `Name` and `Type` could head any table.
  return std::ranges::any_of(kNames, [&](const auto& names) { return same_name(name, names[0]); }) ||
         same_name(name, kNames[Col::core_kind][1]);
}

void read_profiler_table(CsvReader& table, Reading& reading) {
  if (reading.wanted == Wanted::user_operator && reading.user_operator.empty()) {
    throw InputError(reading.source, "a capture holds many operators; say which is yours with --op");
  }
  Capture capture(table, reading);
  for (CsvRow row; table.next(row);) capture.add(row);
  capture.finish();
}

}  // namespace tilingcalc
