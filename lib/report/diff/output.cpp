#include "tilingcalc/report/diff/output.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/core/columns.hpp"
#include "tilingcalc/core/json.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/core/text.hpp"

namespace tilingcalc {
namespace {

using Write = std::function<void(std::string_view)>;

constexpr size_t kLongestShown = 64;

std::string request_text(const Difference& difference) {
  std::string text;
  for (const auto& [name, value] : difference.request)
    text += fmt::format("{}{}={}", text.empty() ? "" : " ", name, value);
  return difference.name.empty() ? text : fmt::format("{} ({})", text, difference.name);
}

std::string time_text(const Difference& difference) {
  const auto& [before, after] = std::pair(difference.time_before, difference.time_after);
  if (!before || !after) return before ? format_time(*before) : after ? format_time(*after) : "";
  return fmt::format("{} -> {} ({:+.1f}%)", format_time(*before), format_time(*after),
                     difference.slowdown().value_or(0));
}

std::string shown(std::string_view value) {
  return value.empty() ? "(none)" : value.size() > kLongestShown ? in_quotes(value) : std::string(value);
}

// What merely follows from other changes is left to JSON, unless nothing else changed.
std::vector<FieldChange> main_changes(const Difference& difference) {
  std::vector<FieldChange> changes = difference.changes;
  const bool has_fields = std::ranges::any_of(
      changes, [](const FieldChange& change) { return change.name.starts_with(extra::kTilingFields); });
  // An operator's TCubeTiling is both the record's tiling and a part of its own struct.
  const auto is_repeat = [&](const FieldChange& change) {
    return change.name.starts_with(extra::kTilingFields) &&
           std::ranges::any_of(difference.changes, [&](const FieldChange& other) {
             return other.name.starts_with("tiling.") &&
                    change.name.ends_with(other.name.substr(other.name.find('.'))) && change.before == other.before &&
                    change.after == other.after;
           });
  };
  std::erase_if(changes, [&](const FieldChange& change) {
    return change.name.starts_with("estimate.") || change.name.starts_with("buffer_use.") ||
           (has_fields && change.name == extra::kTilingData) || is_repeat(change);
  });
  return changes.empty() ? difference.changes : changes;
}

std::string summary_text(const DiffSummary& summary) {
  std::string text = fmt::format("{} same", summary.same);
  for (const DifferenceKind kind : kDifferenceKinds)
    text += fmt::format(", {} {}", summary.counts[kind], name_of(kind));
  if (!summary.max_slowdown) return text;
  return fmt::format("{}; {} regressed (over {:g}% slower, {}or no longer ok)", text, summary.regressions,
                     *summary.max_slowdown, summary.strict ? "suspect, " : "");
}

bool is_strict_failure(const Diff& diff, const Difference& difference) {
  return diff.summary().strict && difference.is_regression && !difference.suspicion.empty();
}

void write_table(const Diff& diff, Style style, const Write& write) {
  for (const DifferenceKind kind : kDifferenceKinds) {
    diff.for_each(kind, [&](const Difference& difference) {
      const std::string label = difference.is_regression ? style.red("regressed") : style.bold(name_of(kind));
      TextRows rows;
      for (const FieldChange& change : main_changes(difference)) {
        rows.push_back({std::string(change.name), shown(change.before) + " -> " + shown(change.after)});
      }
      if (difference.slowdown()) rows.push_back({"estimate", time_text(difference)});
      if (!difference.not_compared.empty()) rows.push_back({"not compared", std::string(difference.not_compared)});
      if (is_strict_failure(diff, difference)) rows.push_back({"--strict", std::string(difference.suspicion)});
      write(fmt::format("{}: {}\n{}", label, printable(request_text(difference)), align_columns(rows)));
    });
  }
  write((diff.summary().differs() ? "\n" : "") + summary_text(diff.summary()) + "\n");
  for (const std::string& note : diff.summary().notes) write("Note: " + printable(note) + "\n");
}

void write_markdown(const Diff& diff, const Write& write) {
  write(fmt::format("**{}**\n", summary_text(diff.summary())));
  if (diff.summary().differs()) write("\n| | Request | Estimate | Changes |\n|---|---|---|---|\n");
  for (const DifferenceKind kind : kDifferenceKinds) {
    diff.for_each(kind, [&](const Difference& difference) {
      std::vector<std::string> changes = texts_of(main_changes(difference), [](const FieldChange& change) {
        return markdown_text(fmt::format("{} {} -> {}", change.name, shown(change.before), shown(change.after)));
      });
      if (!difference.not_compared.empty()) changes.emplace_back(difference.not_compared);
      if (is_strict_failure(diff, difference)) changes.emplace_back(difference.suspicion);
      write(fmt::format("| {} | {} | {} | {} |\n", difference.is_regression ? "**regressed**" : name_of(kind),
                        markdown_text(request_text(difference)), time_text(difference), join(changes)));
    });
  }
  for (const std::string& note : diff.summary().notes) write("\nNote: " + markdown_text(note) + "\n");
}

// Gives the number that is spelt exactly so, if there is one.
template <typename Number>
std::optional<Value> number_spelt(std::string_view text) {
  Number number{};
  if (is_digit(text.back()) && spells(text, number) && Value(number).as_text() == text) return Value(number);
  return std::nullopt;
}

Value typed(std::string_view name, std::string_view text) {
  if (text.empty()) return {};
  if (name == extra::kTilingData) return text;
  if (name == "workspace_sizes") {
    Value sizes = Value::list();
    for (const std::string_view size : split(text, ' ')) sizes.push(Value(size).as_unsigned());
    return sizes;
  }
  if (const auto number = number_spelt<uint64_t>(text)) return *number;
  if (const auto number = number_spelt<int64_t>(text)) return *number;
  return number_spelt<double>(text).value_or(text);
}

Value difference_value(const Difference& difference, DifferenceKind kind) {
  const auto real = [](const std::optional<double>& number) { return number ? Value(rounded(*number)) : Value(); };
  Value value;
  Value& request = value.add("request", Value::object());
  for (const auto& [name, text] : difference.request) request.add(std::string(name), typed(name, text));
  if (kind != DifferenceKind::changed) {
    value.add("time_us", real(kind == DifferenceKind::added ? difference.time_after : difference.time_before));
    return value;
  }
  Value& fields = value.add("fields", Value::object());
  for (const FieldChange& change : difference.changes) {
    Value& field = fields.add(std::string(change.name), Value::object());
    field.add("old", typed(change.name, change.before));
    field.add("new", typed(change.name, change.after));
  }
  value.add("old_time_us", real(difference.time_before));
  value.add("new_time_us", real(difference.time_after));
  value.add("slowdown_percent", real(difference.slowdown()));
  value.add("regression", difference.is_regression);
  value.add("not_compared", difference.not_compared.empty() ? Value() : Value(difference.not_compared));
  return value;
}

void write_json(const Diff& diff, const Write& write) {
  const DiffSummary& summary = diff.summary();
  Value counts;
  counts.add("same", summary.same);
  for (const DifferenceKind kind : kDifferenceKinds) counts.add(std::string(name_of(kind)), summary.counts[kind]);
  counts.add("regressions", summary.regressions);
  write(fmt::format("{{\n  \"schema\": {},\n  \"summary\": {},\n", kSchemaVersion, to_json(counts)));
  for (const DifferenceKind kind : kDifferenceKinds) {
    write(fmt::format("  \"{}\": [", name_of(kind)));
    const char* separator = "\n    ";
    diff.for_each(kind, [&](const Difference& difference) {
      write(separator + to_json(difference_value(difference, kind)));
      separator = ",\n    ";
    });
    write(summary.counts[kind] == 0 ? "],\n" : "\n  ],\n");
  }
  write(fmt::format("  \"notes\": {}\n}}\n", to_json(Value::list_of(summary.notes))));
}

}  // namespace

void write_diff(const Diff& diff, std::string_view format, Style style, const Write& write) {
  if (format == "json") return write_json(diff, write);
  if (format == "markdown") return write_markdown(diff, write);
  write_table(diff, style, write);
}

}  // namespace tilingcalc
