#include "tilingcalc/report/wording.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/matmul/problem/derive.hpp"

namespace tilingcalc {
namespace {

// The defaults that follow from a request's shape and types.
Request plain_request_like(const Request& request) {
  Request plain;
  for (const Key key : kShapeKeys) plain.set(key, request.get(key, 1));
  for (const Key key : {Key::dtype_a, Key::batch_a, Key::batch_b, Key::mx}) {
    if (request.has(key)) plain.set(key, request.get(key));
  }
  plain = with_defaults(plain);
  if (request.has(Key::groups)) plain.set(Key::distribution, Distribution::cyclic);
  if (request.get<bool>(Key::per_token)) plain.set(Key::dequant, Dequant::vector);
  return plain.set(Key::dtype_a, Dtype::float16).set(Key::batch_a, 1).set(Key::batch_b, 1).set(Key::mx, false);
}

// Puts `dtype` or `batch` in place of two keys that agree.
void shorten(Request& request) {
  for (const auto& [shorthand, a, b] : kShorthands) {
    if (request.has(a) && request.get(a) == request.get(b, -1))
      request.set(shorthand, request.get(a)).unset(a).unset(b);
  }
}

}  // namespace

std::string estimate_text(const Estimate& estimate) {
  // A record of the first release says that it is calibrated, but not how well.
  const std::string trust = !estimate.calibrated ? ", uncalibrated"
                            : estimate.typical_error == 0
                                ? ""
                                : fmt::format(", typically within {:.0f}%", 100 * estimate.typical_error);
  return fmt::format("about {}{}; bound by {}, cube utilisation {:.0f}%", format_time(estimate.time_us), trust,
                     name_of(estimate.bound), 100 * estimate.cube_utilisation);
}

std::string measured_text(const Measured& measured) {
  const std::string own = measured.own_choice_us == 0 ? "was not timed" : "took " + format_time(measured.own_choice_us);
  return fmt::format("{}{}, the fastest tiling that was timed; the model's own choice {}",
                     format_time(measured.time_us),
                     measured.runs > 1 ? fmt::format(" (the median of {} runs)", measured.runs) : "", own);
}

std::string shape_text(const Request& request) {
  if (!request.has_shape()) return "";
  return fmt::format("{} x {} x {}", request.get(Key::m), request.get(Key::n), request.get(Key::k));
}

std::string window_differences(const Tiling& tiling, const Tiling& against) {
  std::vector<std::string> fields;
  for (const Field field : kFields) {
    if (tiling[field] == against[field] || !kChosenFields.contains(field)) continue;
    if (std::ranges::count(kSingleFields, field) + std::ranges::count(kBaseFields, field) != 0) return "";
    fields.push_back(fmt::format("{} {}", name_of(field), tiling[field]));
  }
  return join(fields);
}

std::string_view name_column(const Record& record) {
  for (const auto& [column, value] : record.extras.members()) {
    const bool is_name = is_among(column, {"name", "layer", "layer_name", "case_name", "testcase_name"});
    if (is_name && value.kind() == Value::Kind::text) return column;
  }
  return "";
}

std::string name_in(const Record& record) {
  const std::string_view column = name_column(record);
  return column.empty() ? "" : record.extras[column].as_text();
}

Value disowned(const Value& extras, std::string_view name) {
  Value renamed;
  for (const auto& [key, value] : extras.members()) renamed.add((same_name(key, name) ? "input_" : "") + key, value);
  return renamed;
}

void append_word(std::string& text, std::string_view word, std::string_view separator) {
  if (!word.empty()) text.append(text.empty() ? "" : separator).append(word);
}

std::string key_text(const Record& record, Key key) {
  if (key == Key::soc && !record.soc.empty()) return record.soc;
  return record.request.text(record.request.has(key) ? key : echoed_as(key));
}

std::string settings_text(const Request& request, std::span<const Key> shown) {
  const Request plain = plain_request_like(request);
  Request changed = request;
  for (const Key key : kKeys) {
    if (plain.has(key) && request.get(key, -1) == plain.get(key)) changed.unset(key);
  }
  shorten(changed);
  std::string text;
  for (const Key key : kKeys) {
    const KeyKind kind = info_of(key).kind;
    if (!changed.has(key) || key == Key::soc || kind == KeyKind::path || std::ranges::count(shown, key) > 0) continue;
    append_word(text, name_of(key));
    if (kind != KeyKind::flag || !changed.get<bool>(key)) text += "=" + changed.text(key);
  }
  return text;
}

std::string block_text(const Tiling& tiling, const PerAxis<Field>& fields) {
  return fmt::format("{}x{}x{}", tiling[fields[Axis::m]], tiling[fields[Axis::n]], tiling[fields[Axis::k]]);
}

std::string percent_text(double fraction) { return fmt::format("{:.0f}%", 100 * fraction); }

std::string changes_text(const std::vector<Change>& changes) {
  std::string flags;
  for (const Change& change : changes) append_word(flags, nearest_text({.nearest = {{change}}}));
  return flags;
}

bool is_model_layer(const Record& record) {
  return std::ranges::all_of(std::array{extra::kTokens, extra::kTp, extra::kEp, extra::kLayer}, [&](const char* name) {
    const Value* value = record.extras.find(name);
    return value != nullptr && !value->is_list() && !value->is_object();
  });
}

std::string pass_setup(const Record& record, std::span<const Key> swept) {
  std::string text = record.soc;
  for (const Key key : swept) {
    if (key != Key::soc) append_word(text, fmt::format("{}={}", name_of(key), key_text(record, key)));
  }
  if (!is_model_layer(record)) return text;
  const std::string ep = record.extras[extra::kEp].as_text();
  return text + ", tp " + record.extras[extra::kTp].as_text() + (ep == "1" ? "" : ", ep " + ep);
}

std::string reason_text(const Record& record) {
  const Severity worst = worst_of(record.findings);
  std::string text;
  for (const Finding& finding : record.findings) {
    if (finding.severity != worst) continue;
    append_word(text, record.status == Status::invalid ? finding.message : finding_text(finding), " | ");
  }
  return text;
}

}  // namespace tilingcalc
