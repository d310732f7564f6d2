#include "tilingcalc/report/diff/row.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "tilingcalc/core/columns.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/json.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/input/rows/slots.hpp"
#include "tilingcalc/matmul/problem/derive.hpp"
#include "tilingcalc/matmul/review/given.hpp"
#include "tilingcalc/platform/catalogue.hpp"
#include "tilingcalc/report/check_report.hpp"
#include "tilingcalc/report/record_csv.hpp"
#include "tilingcalc/report/record_json.hpp"
#include "tilingcalc/report/wording.hpp"

namespace tilingcalc {
namespace {

// The extras that describe the call of a user's operator.
constexpr std::array<const char*, 2> kCallExtras{extra::kInputs, extra::kAttributes};
// A gate rests on these and on the tiling's fields.
constexpr std::array<std::string_view, 3> kGatedNames{"block_dim", "tiling_key", extra::kMeasured};
// These keys are always shown. Others are shown only where they differ from their defaults.
constexpr std::array kLeadingKeys{Key::soc, Key::m, Key::n, Key::k, Key::dtype_a, Key::dtype_b};

void append_number(std::string& packed, size_t number) {
  for (; number >= 0x80; number >>= 7) packed += static_cast<char>(number | 0x80);
  packed += static_cast<char>(number);
}

size_t take_number(std::string_view& packed) {
  size_t number = 0;
  for (int shift = 0;; shift += 7) {
    const auto byte = static_cast<uint8_t>(packed.front());
    packed.remove_prefix(1);
    number |= size_t{byte & 0x7fU} << shift;
    if (byte < 0x80) return number;
  }
}

std::string pack(std::vector<std::pair<uint32_t, std::string>> texts) {
  std::ranges::sort(texts);
  std::string packed;
  for (const auto& [id, text] : texts) {
    append_number(packed, id);
    append_number(packed, text.size());
    packed += text;
  }
  packed.shrink_to_fit();
  return packed;
}

// Gives the same text whether the value came from JSON or from a CSV's cell.
std::string text_of(const Value& value) {
  if (value.kind() == Value::Kind::boolean) return value.as_bool() ? "1" : "0";
  return value.is_list() ? compound_text(value) : value.as_text();
}

// A CSV holds any list but one of integers as JSON.
std::optional<Value> embedded_list(const std::string& text) try {
  return text.starts_with('[') ? std::optional(parse_json(text, "")) : std::nullopt;
} catch (const InputError&) {
  return std::nullopt;
}

// `dtype` covers dtype_a, `estimate` covers estimate.time_us, and `baseM` tiling.baseM.
bool covers(std::string_view ignored, std::string_view name) {
  const std::optional<Key> key = find_key(ignored);
  const std::optional<Field> field = find_field(ignored);
  const bool means_field = field && (!key || ignored == name_of(*field) || ignored.find('.') != std::string_view::npos);
  if (means_field) return name == "tiling." + std::string(name_of(*field));
  // Ignoring a key also ignores the figure in `resolved` that follows from it.
  if (key && name.starts_with("resolved.")) return key == Key::soc || name.substr(name.find('.') + 1) == name_of(*key);
  if (key && echoed_as(*key) != key) return name.starts_with(std::string(name_of(*key)) + "_");
  if (key) return name == name_of(*key) || name == "request." + std::string(name_of(*key));
  if (const Column* column = column_shortened_to(ignored); column != nullptr && column->path == name) return true;
  for (size_t end = 0; end != std::string_view::npos;) {
    end = name.find_first_of(".[", end + 1);
    if (same_name(ignored, name.substr(0, end))) return true;
  }
  return false;
}

// Gives the part that a name stands for. A user's own profile keeps its name.
std::string part_name(const Request& request, bool is_recorded, Targets& targets) {
  if (!request.has(Key::soc)) return targets.of(request)->chip->name;
  const std::string name = request.text(Key::soc);
  if (const ProfilePtr chip = find_profile(name)) return chip->name;
  return is_recorded ? name : targets.of(request)->chip->name;
}

bool is_whole_answer(const Record& record) {
  constexpr FieldSet kDeciding{Field::singleCoreM, Field::singleCoreN, Field::baseM, Field::baseN, Field::baseK};
  if (record.tiling) return (record.known.bits & kDeciding.bits) == kDeciding.bits;
  return record.extras.has(extra::kTilingData) || record.extras.has(extra::kInputs);
}

bool has_time_text(const Record& record) { return std::ranges::any_of(record.extras.keys(), is_time_name); }

std::optional<double> measured_time(const Case& entry) {
  if (entry.timed) return entry.timed->time_us;
  return entry.record.measured ? std::optional(entry.record.measured->time_us) : std::nullopt;
}

bool shows_shape(const Record& record, const Request& request) {
  const auto shows = [&](Key key, Field field) { return request.has(key) || record.known.contains(field); };
  return shows(Key::m, Field::M) && shows(Key::n, Field::N) && (shows(Key::k, Field::Ka) || shows(Key::k, Field::Kb));
}

std::string rules_text(const std::vector<Finding>& findings) {
  std::set<std::string> rules;
  for (const Finding& finding : findings)
    rules.insert(std::string(name_of(finding.severity)) + " [" + finding.rule + "]");
  return rules.empty() ? std::string(kNoFindings) : join(std::vector(rules.begin(), rules.end()));
}

}  // namespace

std::vector<NamedText> unpack(std::string_view packed) {
  std::vector<NamedText> texts;
  while (!packed.empty()) {
    const auto id = static_cast<uint32_t>(take_number(packed));
    const size_t size = take_number(packed);
    texts.push_back({id, packed.substr(0, size)});
    packed.remove_prefix(size);
  }
  return texts;
}

DiffRowMaker::DiffRowMaker(Request flags, std::vector<std::string> ignored, Targets& targets)
    : flags_(std::move(flags)), targets_(targets), ignored_(std::move(ignored)) {
  // Ids are also the order in which names are printed.
  id_of("op");
  for (const Key key : kKeys) id_of(std::string(name_of(key)));
  id_of("status");
  id_of("findings");
  for (const Column& column : record_columns()) {
    if (column.part == RecordPart::outcome || column.part == RecordPart::answer)
      compared_.emplace_back(&column, id_of(column.path));
  }
}

uint32_t DiffRowMaker::id_of(const std::string& name) {
  const auto [found, is_new] = ids_.try_emplace(name, names_.size());
  if (!is_new) return found->second;
  names_.push_back(name);
  is_ignored_.push_back(std::ranges::any_of(ignored_, [&](const std::string& each) { return covers(each, name); }));
  return found->second;
}

void DiffRowMaker::refuse_unknown_ignores() const {
  for (const std::string& ignored : ignored_) {
    if (std::ranges::none_of(names_, [&](const std::string& name) { return covers(ignored, name); }))
      throw InputError("--ignore", unknown_name("key or field", ignored, names_));
  }
}

void DiffRowMaker::add(Texts& texts, const std::string& name, const Value& value) {
  if (value.is_null()) return;
  if (value.is_object() || (value.is_list() && !value.items().empty() && value.items().front().is_object())) {
    for (size_t i = 0; i < value.items().size(); ++i) {
      add(texts, name + (value.is_list() ? "[" + std::to_string(i) + "]" : "." + value.keys()[i]), value.items()[i]);
    }
    return;
  }
  std::string text = text_of(value);
  if (value.kind() == Value::Kind::text) {
    if (const std::optional<Value> list = embedded_list(text)) return add(texts, name, *list);
  }
  if (const uint32_t id = id_of(name); !text.empty() && !is_ignored_[id]) texts.emplace_back(id, std::move(text));
}

void DiffRowMaker::add_request(Texts& texts, const std::string& prefix, const Request& request) {
  Request plain;
  if (request.has_shape()) {
    for (const Key key : {Key::m, Key::n, Key::k, Key::dtype_a, Key::batch_a, Key::batch_b})
      plain.set(key, request.get(key));
    plain = with_defaults(plain).set(Key::batch_a, 1).set(Key::batch_b, 1);
  }
  for (const Key key : kKeys) {
    if (!request.has(key) || !is_echoed(key)) continue;
    const bool is_default = plain.has(key) && plain.get(key) == request.get(key);
    if (!is_default || std::ranges::count(kLeadingKeys, key) != 0)
      add(texts, prefix + std::string(name_of(key)), request.value(key));
  }
}

DiffRowMaker::Texts DiffRowMaker::answer_of(const Case& entry, const Record& record) {
  Texts texts;
  texts.reserve(compared_.size());
  for (const auto& [column, id] : compared_) {
    if (is_ignored_[id] || !(column->field || entry.gives(*column))) continue;
    if (std::string text = text_of(column->get(record)); !text.empty()) texts.emplace_back(id, std::move(text));
  }
  static const Column& findings = *column_at("findings");
  if (entry.gives(findings)) add(texts, findings.path, rules_text(record.findings));
  for (const auto& [name, value] : record.extras.members()) {
    if (is_commentary(name) || name == extra::kRank || std::ranges::count(kCallExtras, name) != 0) continue;
    if (std::ranges::count(entry.short_names, name) == 0) add(texts, name, value);
  }
  return texts;
}

// Gives the entry's record with the review's verdict and figures, wherever the entry holds enough to trust them.
Checked DiffRowMaker::review_entry(const Case& entry, bool is_operator, DiffRow& row) const {
  const Record& recorded = entry.record;
  const GivenOptions options{.flags = flags_, .implied = entry.implied, .targets = &targets_};
  const Request request = Request(recorded.request).fill_from(flags_);
  const bool is_stated = unstated_essentials(recorded, options).empty();
  const bool has_matmul = recorded.tiling && (is_operator ? recorded.resolved.has_value()
                                                          : !row.is_time_recorded || shows_shape(recorded, request));
  // Without a matmul to hold the tiling to, only the launch is reviewed.
  Checked checked = review(has_matmul ? submit_given(recorded, options) : Submission{recorded}, {.suggests = false});
  if (has_matmul && checked.record.status == Status::invalid) {
    if (recorded.resolved || !row.is_time_recorded) throw InputError(checked.record.findings.at(0).message);
    return {recorded};
  }
  if (!has_matmul) return checked;

  Record& record = checked.record;
  const bool is_complete = is_stated && recorded.known.contains_all(kChosenFields);
  row.is_guessed = !is_stated && !row.is_time_recorded && row.is_whole;
  if (!is_complete && row.is_time_recorded) record.estimate = recorded.estimate;
  // A field that is missing here may be the cause of a recorded failure.
  const bool is_recorded = row.is_time_recorded || entry.has_status();
  if (!is_complete && is_recorded && (!is_stated || recorded.status != Status::ok)) {
    record.status = recorded.status;
    record.findings = recorded.findings;
  }
  return checked;
}

DiffRow DiffRowMaker::row_of(const Case& entry) {
  if (!entry.error.empty()) throw InputError(entry.record.findings.front().message);
  static const Column& time = *column_at(kTimePath);
  DiffRow row{
      .name = name_in(entry.record), .is_time_recorded = entry.gives(time), .is_whole = is_whole_answer(entry.record)};
  const bool is_operator = entry.record.extras.has(extra::kInputs) ||
                           (entry.tiler && !Request(entry.record.request).fill_from(flags_).has_shape());
  const Checked checked = review_entry(entry, is_operator, row);
  const Record& record = checked.record;

  // Chosen fields may leave out the status, and a request that failed then has only empty cells. A time that cannot be
  // read is no empty cell.
  const bool is_blank = !entry.has_status() && !entry.has_answer() && !has_time_text(record);
  row.status = is_blank ? Status::failed : record.status;
  row.surely_fails =
      row.status != Status::ok && (entry.has_status() || !record.tiling || row.is_time_recorded || row.is_whole);
  if (record.estimate && (checked.problem || row.is_time_recorded)) row.time_us = rounded(record.estimate->time_us);
  if (!is_ignored_[id_of(extra::kMeasured)]) row.measured_us = measured_time(entry);
  for (const std::string& name : entry.empty_names) {
    if (row.status == Status::ok && (name.starts_with("tiling.") || is_among(name, kGatedNames)))
      row.blanks.push_back(id_of(name));
  }

  Request request = record.request;
  if (!checked.problem) {
    request.fill_from(flags_);
    request.parse(Key::soc, part_name(request, entry.has_status() || record.resolved, targets_));
    if (request.has_shape() && record.status != Status::invalid) request = with_defaults(request);
  }
  row.l2 = request.get<L2State>(Key::l2);
  const Value* recorded_guesses = record.extras.find(extra::kAssumed);
  const Value guesses = recorded_guesses != nullptr ? *recorded_guesses : to_value(checked.assumed);

  // A guess at how the kernel runs comes from its tiling, and must not part it from the same call tiled otherwise.
  for (const Key key : {Key::distribution, Key::split_k}) {
    if (guesses.find(name_of(key)) != nullptr) request.unset(key);
  }

  Texts asked, answer = answer_of(entry, record);
  if (is_operator) {
    // Here the matmul is what the operator's code asked for, and so part of its answer.
    add(asked, "op", record.op);
    add(asked, "soc", request.value(Key::soc));
    for (const char* name : kCallExtras) {
      if (const Value* value = record.extras.find(name)) add(asked, name, *value);
    }
    add_request(record.status == Status::invalid ? asked : answer, "request.", request.unset(Key::soc));
  } else if (is_model_layer(record)) {
    // A layer is the same one on another chip or split among other devices, though its matmul is not.
    for (const char* name : {extra::kLayer, extra::kTokens}) add(asked, name, record.extras[name]);
    add_request(answer, "request.", request);
    row.name.clear();
  } else {
    add_request(asked, "", request);
    if (!request.has_shape()) add(asked, "name", std::exchange(row.name, {}));
  }
  if (const Value* rank = record.extras.find(extra::kRank); rank != nullptr && text_of(*rank) != "1")
    add(asked, extra::kRank, *rank);
  row.request = pack(std::move(asked));
  row.answer = pack(std::move(answer));
  return row;
}

}  // namespace tilingcalc
