#include "tilingcalc/input/rows/runtime_kb.hpp"

#include <fmt/core.h>

#include "tilingcalc/core/arithmetic.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/limits.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/spellings.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/platform/catalogue.hpp"

namespace tilingcalc {
namespace {

constexpr int kBatchAxes = 4, kRoundedTo = 16;
// These are the numbers in ge::Format.
constexpr int64_t kNdNumber = 2, kNzNumber = 29;

void read_key(Request& request, Key key, const Value& value) {
  const KeyKind kind = info_of(key).kind;
  const bool is_number = value.as_text().find_first_of("-0123456789") == 0;
  if (is_number && kind == KeyKind::dtype) {
    const std::optional<Dtype> dtype = dtype_numbered(value.as_integer());
    if (!dtype) throw InputError(fmt::format("{} is not the number of a known dtype", value.as_text()));
    request.set(key, *dtype);
  } else if (is_number && kind == KeyKind::choice) {
    const int64_t number = value.as_integer();
    if (number != kNdNumber && number != kNzNumber) {
      throw InputError(fmt::format("format {} is neither ND ({}) nor NZ ({})", number, kNdNumber, kNzNumber));
    }
    request.set(key, number == kNdNumber ? Format::nd : Format::nz);
  } else {
    request.parse(key, value.as_text());
  }
}

void read_call(const Value& call, Case& row) {
  if (!call.is_object()) throw InputError("info_dict is not an object");
  const auto read = [&](const std::string& name, const auto& take) {
    if (call.has(name)) at_place("info_dict." + name, [&] { take(call[name]); });
  };

  Request& request = row.record.request;
  for (const std::string& name : call.keys()) {
    const std::optional<Key> key = key_meant_by(name);
    if (key) read(name, [&](const Value& value) { read_key(request, *key, value); });
  }
  for (const Key key : kShapeKeys) {
    if (!request.has(key)) throw InputError(fmt::format("info_dict has no {}", name_of(key)));
    // The store rounds sizes up to 16, and this flag says that the true one was ragged. The row serves every such size,
    // and the largest stands for them.
    read(fmt::format("{}_align_flag", name_of(key)), [&](const Value& is_aligned) {
      const int64_t rounded_up = request.get(key);
      if (is_aligned.as_bool() || rounded_up % kRoundedTo != 0) return;
      request.set(key, rounded_up - 1);
      row.notes.push_back(fmt::format("{0}_align_flag is false, so {0} is from {1} to {2}; it is taken as {2}",
                                      name_of(key), rounded_up - kRoundedTo + 1, rounded_up - 1));
    });
  }
  for (const SideKeys& keys : kSideKeys) {
    int64_t matrices = 1;
    for (int axis = 1; axis <= kBatchAxes; ++axis) {
      read(fmt::format("{}{}", name_of(keys.batch), axis), [&](const Value& value) {
        matrices = product(matrices, value.as_integer(1, limits::kMaxSize));
        request.parse(keys.batch, std::to_string(matrices));
      });
    }
  }
}

void read_knowledge(const Value& knowledge, Case& row) {
  if (!knowledge.has("baseM"))
    throw InputError("its `knowledge` has no TCubeTiling fields, such as baseM; `tilingcalc sweep` can tile its call");
  // The vendor's kernels loop over blocks.
  row.implied.set(Key::distribution, Distribution::cyclic);
  Value others;
  for (const auto& [name, value] : knowledge.members()) try {
      const std::optional<Field> field = find_field(name);
      if (field) set_field(row.record, *field, value.as_integer(INT32_MIN, INT32_MAX));
      if (!field) others.add(name, value);
      if (same_name(name, kTilingEnable)) read_kernel_choice(value, row);
    } catch (const InputError& error) {
      throw InputError("knowledge." + printable(name), error.what());
    }
  if (!others.is_null()) row.record.extras.add("knowledge", std::move(others));
  if (row.record.known.contains(Field::singleCoreK) &&
      (*row.record.tiling)[Field::singleCoreK] < row.record.request.get(Key::k))
    row.implied.set(Key::split_k, true);
}

}  // namespace

void read_kernel_choice(const Value& tiling_enable, Case& row) {
  const int64_t choice = tiling_enable.as_integer(0);
  const int64_t split = choice % 10, resident = choice / 10 % 10;
  const bool is_across_cores = split == 3 || split == 4;
  if (split > 1) row.implied.set(Key::split_k, true).set(Key::deterministic, split == 3);
  std::vector<std::string> ways;
  if (split > 1) ways.emplace_back(is_across_cores ? "splits K across cores" : "splits K within each core");
  if (resident != 0) ways.push_back(fmt::format("keeps all of {} in L1", resident == 1 ? "A" : "B"));
  if (choice >= 100) ways.emplace_back("writes C out in its own way");
  if (ways.empty()) return;
  row.notes.push_back(
      fmt::format("tilingEnable {} picks a kernel that {}. That is not the Matmul API's usual loop, so the rules and "
                  "the estimate may not apply",
                  choice, join(ways, " and ")));
}

Case runtime_kb_case(const Value& object, int64_t line, const Request& chip, Sought sought) {
  Case row{line};
  read_call(object["info_dict"], row);
  if (sought == Sought::requests) {
    row.record.request.fill_from(chip);
    if (const Value* id = object.find("id")) row.record.extras.add("id", *id);
  } else {
    row.implied = chip;
    read_knowledge(object["knowledge"], row);
  }
  return row;
}

Request runtime_kb_chip(std::string_view path) {
  const std::string_view name = path.substr(path.rfind('/') + 1);
  const size_t end = name.find("_AiCore_"), cut = name.substr(0, end).rfind('_');
  if (end == std::string_view::npos || cut == std::string_view::npos) return {};
  const ProfilePtr chip = find_profile(name.substr(0, cut));
  if (!chip) return {};
  Request request;
  request.parse(Key::soc, chip->name);
  for (int64_t cores = 1; cores < chip->cube_cores; ++cores) {
    if (name.substr(cut + 1, end - cut - 1) == std::to_string(cores)) request.set(Key::cores, cores);
  }
  return request;
}

}  // namespace tilingcalc
