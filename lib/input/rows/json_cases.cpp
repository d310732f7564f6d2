#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "tilingcalc/core/json.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/input/models/model_cases.hpp"
#include "tilingcalc/input/models/model_config.hpp"
#include "tilingcalc/input/op_descriptions.hpp"
#include "tilingcalc/input/readers.hpp"
#include "tilingcalc/input/requests/calls.hpp"
#include "tilingcalc/input/rows/row.hpp"
#include "tilingcalc/input/rows/runtime_kb.hpp"

namespace tilingcalc {
namespace {

constexpr size_t kLayoutsRemembered = 64;

bool is_compiled_json(const Value& object) {
  return !object.has("m") && std::ranges::any_of(std::array{"binFileName", "compileInfo", "hardware_info", "_pattern"},
                                                 [&](const char* key) { return object.has(key); });
}

// A runner-up has these members in common with its record.
bool is_shared_with_runners_up(std::string_view name) {
  return std::ranges::any_of(record_columns(), [&](const Column& column) {
    return column.part < RecordPart::answer && same_name(name, column.first_name());
  });
}

class ObjectReader {
 public:
  explicit ObjectReader(Reading& reading)
      : reading_(reading),
        seeks_requests_(reading.sought == Sought::requests),
        kb_chip_(runtime_kb_chip(reading.source)) {
    // A flag is the user's word, and the file's name only a hint.
    if (reading.flags_name_chip) kb_chip_ = {};
    if (reading.flags.has(Key::cores)) kb_chip_.unset(Key::cores);
  }

  void read(const Value& object, int64_t line) {
    if (is_model_config(object)) {
      if (seeks_requests_ && reading_.wanted != Wanted::user_operator) return read_model(object, reading_);
      throw InputError(reading_.source, kModelIsForSweep);
    }
    // Cases are handed over outside the try block, because an error of the caller's is no fault of the row.
    std::vector<Case> cases;
    const Slots* slots = nullptr;
    try {
      if (!object.is_object()) throw InputError(R"(expected an object, such as {"m": 64, "n": 64, "k": 64})");
      if (is_runtime_kb(object)) {
        cases.push_back(runtime_kb_case(object, line, kb_chip_, reading_.sought));
      } else if (seeks_requests_ && is_description(object) && !object.has("tiler")) {
        cases = described_cases(object, line);
      } else if (seeks_requests_ && is_compiled_json(object)) {
        throw InputError("this is a kernel's compiled JSON, which holds no sizes; give it with --compiled-json");
      } else {
        slots = &slots_of_members(object, line);
      }
    } catch (const InputError& error) {
      cases = {unreadable_case(line, error.what())};
    }
    for (Case& row : cases) reading_.take(std::move(row));
    if (slots == nullptr) return;
    read_row(*slots, values_, reading_, {line});
    if (!seeks_requests_) read_runners_up(object, line);
  }

 private:
  std::vector<Case> described_cases(const Value& object, int64_t line) {
    std::vector<Case> cases;
    for (PlacedDescription& described : descriptions_from(object, "")) {
      if (!is_wanted(described.op.type, reading_)) {
        reading_.skip(described.op.type);
        break;
      }
      Case& row = cases.emplace_back(Case{line});
      row.record.request = described.request;
      if (const Value* name = object.find("case_name")) row.record.extras.add("case_name", *name);
      if (reading_.wanted != Wanted::user_operator) row.record.extras.add("type", described.op.type);
      set_call(row, std::move(described.op), reading_);
    }
    return cases;
  }

  // Also lists the members' values. A group's members get dotted names, as in a table.
  const Slots& slots_of_members(const Value& object, int64_t line) {
    std::vector<std::string> names;
    values_.clear();
    for (const auto& [name, member] : object.members()) {
      if (member.is_object() && (seeks_requests_ ? is_among(name, {"request", "tiling"}) : is_record_group(name))) {
        for (const std::string& inner : member.keys()) names.push_back(fmt::format("{}.{}", name, inner));
        values_.insert(values_.end(), member.items().begin(), member.items().end());
      } else if (!same_name(name, kRunnersUp)) {
        names.push_back(name);
        values_.push_back(member);
      }
    }
    // Most objects of a file have the same keys, and telling what a key is for takes far longer than reading it.
    if (const auto found = layouts_.find(names); found != layouts_.end()) return found->second;
    if (layouts_.size() == kLayoutsRemembered) layouts_.clear();
    Slots slots = slots_of(names, reading_.sought);
    if (seeks_requests_ && !has_kind(slots.list, SlotKind::key) && !has_kind(slots.list, SlotKind::earlier_status))
      throw InputError("no key is a request key, such as m, n or k, and there is no `input_desc`");
    for (const std::string& remark : slots.remarks) {
      if (seeks_requests_ && warned_.size() < kLayoutsRemembered && warned_.insert(remark).second)
        reading_.remark(fmt::format("warning: {}: {}", place_in(reading_.source, line), remark));
    }
    return layouts_.emplace(std::move(names), std::move(slots)).first->second;
  }

  // As in a table, each runner-up is a record of its own with a rank.
  void read_runners_up(const Value& best, int64_t line) {
    size_t rank = 1;
    for (Value record : best[kRunnersUp].items()) {
      if (!record.is_object() || record.has(kRunnersUp)) continue;
      for (const auto& [name, value] : best.members()) {
        if (is_shared_with_runners_up(name)) record.add(name, value);
      }
      record.add("findings", Value::list());
      record.add(extra::kRank, ++rank);
      read(record, line + record.line() - best.line());
    }
  }

  Reading& reading_;
  bool seeks_requests_;
  Request kb_chip_;
  std::vector<Value> values_;
  std::map<std::vector<std::string>, Slots> layouts_;
  std::set<std::string> warned_;
};

}  // namespace

void read_json_lines(std::istream& input, Reading& reading) {
  ObjectReader objects(reading);
  LineReader lines(input, reading.source);
  for (Line line; lines.next(line);) {
    std::string_view text = trim(line.text);
    if (text.starts_with("//") || text.starts_with('#') || is_comment_line(text)) {
      if (trim(text.substr(text.starts_with('#') ? 1 : 2)).starts_with('{')) reading.skip(kCommentedOut);
      continue;
    }
    if (text.empty()) continue;
    // Lines that were copied out of a list end in a comma.
    if (text.ends_with("},")) text.remove_suffix(1);
    Value object;
    try {
      object = parse_json(text, "");
    } catch (const InputError& error) {
      reading.take(unreadable_case(line.number, error.what()));
      continue;
    }
    objects.read(object, line.number);
  }
}

void read_json(std::istream& input, Reading& reading) {
  ObjectReader objects(reading);
  for_each_json(input, reading.source, [&](const Value& object) { objects.read(object, object.line()); });
}

}  // namespace tilingcalc
