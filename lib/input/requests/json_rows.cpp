#include "tilingcalc/input/requests/json_rows.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/core/json.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/input/line_reader.hpp"
#include "tilingcalc/input/op_descriptions.hpp"
#include "tilingcalc/input/requests/calls.hpp"
#include "tilingcalc/input/requests/request_columns.hpp"
#include "tilingcalc/input/tilings/runtime_kb.hpp"

namespace tilingcalc {
namespace {

constexpr size_t kLayoutsRemembered = 64;

bool is_compiled_json(const Value& object) {
  if (object.find("m") != nullptr) return false;
  return std::ranges::any_of(std::array{"binFileName", "compileInfo", "hardware_info", "_pattern"},
                             [&](const char* key) { return object.find(key) != nullptr; });
}

class ObjectReader {
 public:
  explicit ObjectReader(RequestReading& reading) : reading_(reading), chip_(runtime_kb_chip(reading.source)) {
    // A flag is the user's word, and the file's name only a hint.
    if (reading.flags_name_chip) chip_ = {};
    if (reading.flags.has(Key::cores)) chip_.unset(Key::cores);
  }

  void read(const Value& object, int64_t line) {
    rows_.clear();
    try {
      add_rows(object, line);
    } catch (const DescriptionError& error) {
      rows_.push_back({.line = line, .error = error.cause});
    } catch (const InputError& error) {
      rows_.push_back({.line = line, .error = error.what()});
    }
    for (RequestRow& row : rows_) reading_.take(std::move(row));
  }

 private:
  void add_rows(const Value& object, int64_t line) {
    if (!object.is_object()) throw InputError(R"(expected an object, such as {"m": 64, "n": 64, "k": 64})");
    if (is_runtime_kb(object)) {
      RequestRow row{.line = line, .request = runtime_kb_request(object).fill_from(chip_)};
      if (const Value* id = object.find("id")) row.carried.add("id", *id);
      rows_.push_back(std::move(row));
    } else if (is_description(object) && object.find("tiler") == nullptr) {
      add_calls(object, line);
    } else if (is_compiled_json(object)) {
      throw InputError("this is a kernel's compiled JSON, which holds no sizes; give it with --compiled-json");
    } else {
      add_request(object, line);
    }
  }

  void add_calls(const Value& object, int64_t line) {
    for (PlacedDescription& described : descriptions_from(object, reading_.source)) {
      if (!is_wanted(described.op.type, reading_)) return reading_.skip(described.op.type);
      RequestRow& row = rows_.emplace_back(RequestRow{.line = line});
      row.request.parse(Key::compiled_json, described.compiled_json);
      if (const Value* name = object.find("case_name")) row.carried.add("case_name", *name);
      if (reading_.wanted != Wanted::user_operator) row.carried.add("type", described.op.type);
      set_call(row, std::move(described.op), reading_);
    }
  }

  void add_request(const Value& object, int64_t line) {
    std::vector<std::string> names;
    std::vector<const Value*> cells;
    for (size_t i = 0; i < object.keys().size(); ++i) {
      const Value& member = object.items()[i];
      if (!member.is_object() || !same_name(object.keys()[i], "request")) {
        names.push_back(object.keys()[i]);
        cells.push_back(&member);
        continue;
      }
      for (size_t j = 0; j < member.keys().size(); ++j) {
        names.push_back("request." + member.keys()[j]);
        cells.push_back(&member.items()[j]);
      }
    }
    const RequestColumns& columns = columns_named(std::move(names), line);
    if (!columns.has_keys() && object.find("status") == nullptr) {
      throw InputError("no key is a request key, such as m, n or k, and there is no `input_desc`");
    }
    RequestRow& row = rows_.emplace_back(RequestRow{.line = line});
    for (size_t i = 0; i < cells.size(); ++i) columns.read(i, *cells[i], row);
  }

  // Most objects of a file have the same keys, and telling what a key is for takes far longer than reading it.
  const RequestColumns& columns_named(std::vector<std::string> names, int64_t line) {
    if (const auto found = layouts_.find(names); found != layouts_.end()) return found->second;
    if (layouts_.size() == kLayoutsRemembered) layouts_.clear();
    RequestColumns columns(names);
    for (const std::string& warning : columns.warnings()) {
      if (!columns.has_keys() || warned_.size() == kLayoutsRemembered || std::ranges::count(warned_, warning) > 0)
        continue;
      warned_.push_back(warning);
      reading_.remark(fmt::format("warning: {}: {}", place_in(reading_.source, line), warning));
    }
    return layouts_.emplace(std::move(names), std::move(columns)).first->second;
  }

  RequestReading& reading_;
  Request chip_;
  std::vector<RequestRow> rows_;
  std::map<std::vector<std::string>, RequestColumns> layouts_;
  std::vector<std::string> warned_;
};

}  // namespace

void read_json_lines(std::istream& input, RequestReading& reading) {
  ObjectReader objects(reading);
  LineReader lines(input, reading.source);
  for (Line line; lines.next(line);) {
    std::string_view text = trim(line.text);
    if (text.starts_with("//") || text.starts_with('#') || is_comment_line(text)) {
      if (trim(text.substr(text.starts_with('#') ? 1 : 2)).starts_with('{')) reading.skip(kCommentedOut);
      continue;
    }
    if (text.empty()) continue;
    // As in lines copied out of a list.
    if (text.ends_with("},")) text.remove_suffix(1);
    Value object;
    try {
      object = parse_json(text, "");
    } catch (const InputError& error) {
      const std::string_view placed = error.what();
      reading.take({.line = line.number, .error = std::string(placed.substr(placed.find(' ') + 1))});
      continue;
    }
    objects.read(object, line.number);
  }
}

void read_json_objects(std::istream& input, RequestReading& reading) {
  ObjectReader objects(reading);
  for_each_json(input, reading.source, [&](const Value& object) { objects.read(object, object.line()); });
}

}  // namespace tilingcalc
