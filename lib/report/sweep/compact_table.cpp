#include "tilingcalc/report/sweep/compact_table.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/core/json.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/report/sweep/gain.hpp"
#include "tilingcalc/report/wording.hpp"

namespace tilingcalc {
namespace {

constexpr size_t kWidestColumn = 48, kSizeWidth = 6, kTimeWidth = 8;
// The rest of a wide file's columns would bury the line; the other formats have them all.
constexpr size_t kCarriedShown = 3;
// These extras are ours, and have a place of their own in the line or none.
constexpr std::array kNotCarried{extra::kMeasured, extra::kCalls,        extra::kGain,       extra::kLine,
                                 extra::kRank,     extra::kColdEstimate, extra::kMemoryFloor};

std::string value_text(const Value& value) {
  return value.is_list() || value.is_object() ? to_json(value) : value.as_text();
}

std::string time_text(double microseconds) { return fmt::format("{:.2f}", microseconds); }

// "float16:16x64 float16:64x1024", with those of a dynamic input in their place.
void append_tensors(std::string& text, const Value& tensors) {
  if (tensors.kind() == Value::Kind::text) append_word(text, tensors.as_text());
  for (const Value& item : tensors.items()) append_tensors(text, item);
}

std::string inputs_text(const Record& record) {
  std::string text;
  if (const Value& inputs = record.extras[extra::kInputs]; inputs.is_object()) append_tensors(text, inputs);
  return text;
}

std::string carried_text(const Record& record, bool has_name_cell) {
  const bool is_operator = record.extras.has(extra::kTilingData) || !inputs_text(record).empty();
  const std::string_view own_name = name_column(record);
  std::string text;
  for (size_t i = 0, shown = 0; i < record.extras.keys().size(); ++i) {
    const std::string& name = record.extras.keys()[i];
    if (is_among(name, kNotCarried)) continue;
    if (is_operator && std::ranges::count(extra::kOfOperator, name) > 0) continue;
    const std::string value = value_text(record.extras.items()[i]);
    if (value.empty() || (has_name_cell && name == own_name)) continue;
    if (shown == kCarriedShown) return text + " ...";
    append_word(text, fmt::format("{}={}", name, value));
    ++shown;
  }
  return text;
}

// The single numbers of a user's tiling data.
std::string fields_text(const Record& record) {
  std::string text;
  for (const auto& [name, field] : record.extras[extra::kTilingFields].members()) {
    if (!field.is_list() && !field.is_object()) append_word(text, name + "=" + field.as_text());
  }
  return text;
}

class CompactTable {
 public:
  CompactTable(const SweepLayout& layout, std::span<const Record> first, std::span<const Column> chosen)
      : is_markdown_(layout.format == "markdown"),
        has_details_(chosen.empty()),
        style_(is_markdown_ ? Style() : layout.style) {
    for (const Column& column : chosen) {
      const auto is_text = [&](const Record& record) { return column.get(record).kind() == Value::Kind::text; };
      cells_.push_back({column.path, [get = column.get](const Record& record) { return value_text(get(record)); }, 0,
                        std::ranges::any_of(first, is_text)});
    }
    if (chosen.empty()) add_request_cells(first, layout.swept);
    request_cells_ = cells_.size();
    if (chosen.empty()) add_result_cells(first);
    for (Cell& cell : cells_) {
      for (const Record& record : first) cell.width = std::max(cell.width, display_width(printable(cell.text(record))));
      cell.width = std::max(std::min(cell.width, kWidestColumn), display_width(printable(cell.title)));
    }
  }

  std::string header() const {
    std::string line;
    for (const Cell& cell : cells_) append_cell(line, cell, cell.title);
    if (!is_markdown_) return style_.bold(line.erase(line.find_last_not_of(' ') + 1)) + "\n";
    line += "| |\n";
    for (const Cell& cell : cells_) line.append("|").append(cell.width + 1, '-').append(cell.flush_left ? "-" : ":");
    return line + "|-|\n";
  }

  void append_row(std::string& out, const Record& record) const {
    std::string line, rest;
    const size_t filled = record.status == Status::ok ? cells_.size() : request_cells_;
    for (size_t i = 0; i < (is_markdown_ ? cells_.size() : filled); ++i) {
      const std::string text = i < filled ? cells_[i].text(record) : "";
      append_cell(line, cells_[i], text.empty() ? "-" : text);
    }
    if (record.status != Status::ok) {
      const Value* number = record.extras.find(extra::kLine);
      rest = style_.red(name_of(record.status)) + (number != nullptr ? ", line " + number->as_text() : "") + ": " +
             printable(reason_text(record));
    }
    append_word(rest, details(record), "  ");
    if (has_details_ && record.measured)
      append_word(rest, fmt::format("measured {} us", time_text(record.measured->time_us)), "  ");
    if (has_details_ && record.conventional == false) append_word(rest, "unconventional", "  ");
    for (const Finding& finding : record.findings) {
      if (finding.severity == Severity::warning)
        append_word(rest, style_.yellow("warning [" + printable(finding.rule) + "]"), "  ");
    }
    line += is_markdown_ ? "| " + markdown_text(rest) + " |" : rest;
    out.append(line, 0, line.find_last_not_of(' ') + 1) += '\n';
  }

 private:
  struct Cell {
    std::string title;
    std::function<std::string(const Record&)> text;
    size_t width = 0;
    bool flush_left = false;
  };

  void add_request_cells(std::span<const Record> first, std::span<const Key> swept) {
    for (const Record& record : first) {
      if (name_column_.empty()) name_column_ = name_column(record);
      if (usual_soc_.empty()) usual_soc_ = record.soc;
    }
    if (!name_column_.empty()) cells_.push_back({name_column_, name_in, 0, true});
    const auto is_elsewhere = [&](const Record& record) { return !record.soc.empty() && record.soc != usual_soc_; };
    const bool has_inputs =
        std::ranges::any_of(first, [](const Record& record) { return !inputs_text(record).empty(); });
    for (const Key key : kKeys) {
      const bool varies =
          std::ranges::count(swept, key) > 0 || (key == Key::soc && std::ranges::any_of(first, is_elsewhere));
      const bool is_given = std::ranges::any_of(first, [&](const Record& record) { return record.request.has(key); });
      if (!varies && !(is_shape(key) && (is_given || !has_inputs))) continue;
      keys_.push_back(key);
      if (key == Key::soc) usual_soc_.clear();
      cells_.push_back({std::string(name_of(key)), [key](const Record& record) { return key_text(record, key); },
                        is_number(key) ? kSizeWidth : 0, !is_number(key)});
    }
    if (has_inputs) cells_.push_back({extra::kInputs, inputs_text, 0, true});
  }

  void add_result_cells(std::span<const Record> first) {
    const auto any = [&](const auto& has) { return std::ranges::any_of(first, has); };
    const auto add = [&](const char* title, size_t width, auto text) { cells_.push_back({title, text, width}); };
    const auto number = [](const auto& value) { return value ? std::to_string(*value) : ""; };
    const bool is_operator = any([](const Record& record) { return record.extras.has(extra::kTilingData); });

    add_extra_cell(first, extra::kRank);
    if (is_operator) add("tiling_key", 0, [=](const Record& record) { return number(record.tiling_key); });
    add("block_dim", 0, [=](const Record& record) { return number(record.block_dim); });
    if (is_operator) {
      add("workspace", 0, [](const Record& record) {
        return record.workspace_sizes ? to_json(Value::list_of(*record.workspace_sizes)) : "";
      });
      if (!any([](const Record& record) { return record.tiling.has_value(); })) return;
    }
    add("per core", 14,
        [](const Record& record) { return record.tiling ? block_text(*record.tiling, kSingleFields) : ""; });
    add("base", 11, [](const Record& record) { return record.tiling ? block_text(*record.tiling, kBaseFields) : ""; });
    add("est. us", kTimeWidth,
        [](const Record& record) { return record.estimate ? time_text(record.estimate->time_us) : ""; });
    add("cube", 0,
        [](const Record& record) { return record.estimate ? percent_text(record.estimate->cube_utilisation) : ""; });
    add("bound", 7,
        [](const Record& record) { return std::string(record.estimate ? name_of(record.estimate->bound) : ""); });
    cells_.back().flush_left = true;
    for (const char* name : {extra::kMeasured, extra::kCalls, extra::kGain}) add_extra_cell(first, name);
  }

  void add_extra_cell(std::span<const Record> first, const std::string& name) {
    const auto has_it = [&](const Record& record) { return is_among(name, record.extras.keys()); };
    if (std::ranges::none_of(first, has_it)) return;
    const auto text = [name](const Record& record) {
      const std::optional<double> time_us = name.ends_with("_us") ? extra_number(record, name) : std::nullopt;
      return time_us ? time_text(*time_us) : value_text(record.extras[name]);
    };
    cells_.push_back({name, text});
  }

  void append_cell(std::string& out, const Cell& cell, std::string_view text) const {
    const std::string shown = is_markdown_ ? markdown_text(text) : printable(text);
    const size_t padding = cell.width - std::min(cell.width, display_width(shown));
    out.append(is_markdown_ ? "| " : "").append(cell.flush_left ? 0 : padding, ' ').append(shown);
    out.append((cell.flush_left ? padding : 0) + (is_markdown_ ? 1 : 2), ' ');
  }

  std::string details(const Record& record) const {
    if (!has_details_) return "";
    const bool is_elsewhere = !usual_soc_.empty() && !record.soc.empty() && record.soc != usual_soc_;
    std::string text = is_elsewhere ? "soc=" + record.soc : "";
    append_word(text, settings_text(record.request, keys_));
    append_word(text, fields_text(record));
    append_word(text, carried_text(record, !name_column_.empty()));
    return printable(text);
  }

  bool is_markdown_;
  bool has_details_;  // not when the columns were chosen
  Style style_;
  std::vector<Cell> cells_;
  size_t request_cells_ = 0;
  std::vector<Key> keys_;    // those with a column
  std::string usual_soc_;    // empty when it has a column
  std::string name_column_;  // empty without one
};

}  // namespace

RowFormat compact_table_rows(const SweepLayout& layout, std::span<const Record> first, std::span<const Column> chosen) {
  const CompactTable table(layout, first, chosen);
  return {[table](std::string& out, const Record& record) { table.append_row(out, record); }, table.header()};
}

}  // namespace tilingcalc
