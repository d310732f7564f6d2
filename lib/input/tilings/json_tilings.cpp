#include <algorithm>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/json.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/input/tilings/read_tilings.hpp"
#include "tilingcalc/input/tilings/row.hpp"
#include "tilingcalc/input/tilings/runtime_kb.hpp"

namespace tilingcalc {
namespace {

// A runner-up has these members in common with its record.
bool is_shared_with_runners_up(std::string_view name) {
  return std::ranges::any_of(record_columns(), [&](const Column& column) {
    return column.part < RecordPart::answer && same_name(name, column.first_name());
  });
}

class JsonTilings {
 public:
  JsonTilings(const std::string& source, const Offset& offset, const TakeEntry& take)
      : offset_(offset), take_(take), kb_chip_(runtime_kb_chip(source)) {}

  void read(const Value& object) {
    TilingEntry entry{object.line()};
    names_.clear();
    values_.clear();
    try {
      if (!object.is_object()) throw InputError("expected an object with a tiling in it");
      if (is_runtime_kb(object)) {
        add_runtime_kb(object, entry);
      } else {
        add_record(object);
      }
      find_slots();
    } catch (const InputError& error) {
      return take_(unreadable_entry(object.line(), error.what()));
    }
    read_row(slots_, values_, offset_, std::move(entry), take_);
    if (const Value* runners_up = object.find(kRunnersUp)) read_runners_up(object, *runners_up);
  }

 private:
  void add(std::string name, const Value& value) {
    names_.push_back(std::move(name));
    values_.push_back(value);
  }

  void add_record(const Value& object) {
    const Value* request = object.find("request");
    for (size_t i = 0; i < object.keys().size(); ++i) {
      const std::string& name = object.keys()[i];
      const Value& value = object.items()[i];
      if (value.is_object() && is_record_group(name)) {
        for (size_t j = 0; j < value.keys().size(); ++j) add(name + "." + value.keys()[j], value.items()[j]);
      } else if (same_name(name, "soc") && request != nullptr) {
        // The part that was chosen, where the request may name a family.
        continue;
      } else if (!same_name(name, kRunnersUp)) {
        add(name, value);
      }
    }
    const Value* soc = object.find("soc");
    if (soc == nullptr || request == nullptr) return;
    const auto asked =
        std::ranges::find_if(names_, [](const std::string& name) { return same_name(name, "request.soc"); });
    if (asked == names_.end()) return add("soc", *soc);
    values_[asked - names_.begin()] = *soc;
  }

  void add_runtime_kb(const Value& line, TilingEntry& entry) {
    entry.record.request = runtime_kb_request(line);
    const Value* knowledge = line.find("knowledge");
    if (knowledge == nullptr || knowledge->find("baseM") == nullptr) {
      throw InputError(
          "its `knowledge` has no TCubeTiling fields, such as baseM; `tilingcalc sweep` can tile its call");
    }
    Value others;
    for (size_t i = 0; i < knowledge->keys().size(); ++i) {
      const std::string& name = knowledge->keys()[i];
      if (find_field(name)) {
        add("tiling." + name, knowledge->items()[i]);
      } else {
        others.add(name, knowledge->items()[i]);
      }
    }
    add("knowledge", others);
    // The vendor's kernels loop over blocks, and one of them splits K.
    entry.implied = kb_chip_;
    entry.implied.set(Key::distribution, Distribution::cyclic);
    const Value* single_k = knowledge->find("singleCoreK");
    if (single_k != nullptr && single_k->as_integer() < entry.record.request.get(Key::k))
      entry.implied.set(Key::split_k, true);
  }

  // Successive records nearly always have the same members.
  void find_slots() {
    if (names_ != slotted_names_) {
      slots_ = slots_of(names_);
      slotted_names_ = names_;
    }
    if (!slots_.has_results()) {
      throw InputError(
          "the object has no tiling fields, such as baseM, and no tiling_data; `tilingcalc sweep` tiles requests");
    }
  }

  // As in a CSV, each is a record of its own with a rank.
  void read_runners_up(const Value& best, const Value& runners_up) {
    size_t rank = 1;
    for (Value record : runners_up.items()) {
      if (!record.is_object() || record.find(kRunnersUp) != nullptr) continue;
      for (size_t i = 0; i < best.keys().size(); ++i) {
        if (is_shared_with_runners_up(best.keys()[i])) record.add(best.keys()[i], best.items()[i]);
      }
      record.add("findings", Value::list());
      record.add(extra::kRank, ++rank);
      read(record);
    }
  }

  const Offset& offset_;
  const TakeEntry& take_;
  Request kb_chip_;
  std::vector<std::string> names_, slotted_names_;
  std::vector<Value> values_;
  Slots slots_;
};

}  // namespace

void read_json_tilings(std::istream& input, const std::string& source, const Offset& offset, const TakeEntry& take) {
  JsonTilings reader(source, offset, take);
  for_each_json(input, source, [&](const Value& object) { reader.read(object); });
}

}  // namespace tilingcalc
