#include "tilingcalc/input/requests/sweep_axes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/limits.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/core/text.hpp"

namespace tilingcalc {
namespace {

// Inline JSON, a file's name, a layout and counts may hold commas of their own.
bool is_one_value(Key key, std::string_view text) {
  std::error_code ignored;
  switch (info_of(key).kind) {
    case KeyKind::path: return text.starts_with('{') || text.starts_with('[') || std::filesystem::exists(text, ignored);
    case KeyKind::layout: return text.find('x') == std::string_view::npos;
    case KeyKind::counts: return text.find('+') == std::string_view::npos;
    default: return false;
  }
}

Request parse_item(Key key, std::string_view text) {
  if (trim(text).empty()) throw InputError("a value is empty");
  return Request().parse(key, text);
}

void add_range(SweepAxis& axis, std::string_view text) {
  const std::vector<std::string_view> parts = split(text, ':');
  if (parts.size() > 3) throw InputError(in_quotes(text) + " is not a range: write FIRST:LAST:STEP or FIRST:LAST:x2");
  const int64_t first = parse_item(axis.key, parts[0]).get(axis.key);
  const int64_t last = parse_item(axis.key, parts[1]).get(axis.key);
  if (last < first) throw InputError(in_quotes(text) + " ends before it starts: write FIRST:LAST:STEP");

  const std::string_view step = parts.size() == 3 ? trim(parts[2]) : "1";
  at_place("the step of " + in_quotes(text), [&] {
    if (step.starts_with('x') || step.starts_with('X') || step.starts_with('*')) {
      const int64_t factor = parse_integer(step.substr(1), 2, limits::kMaxSize);
      if (first == 0) throw InputError("multiplying gets nowhere from 0");
      for (int64_t value = first; value <= last; value *= factor) axis.runs.push_back({value});
    } else {
      const auto parse = info_of(axis.key).kind == KeyKind::bytes ? parse_bytes : parse_integer;
      const int64_t stride = parse(step, 1, limits::kMaxSize);
      axis.runs.push_back({first, stride, (last - first) / stride + 1});
    }
  });
}

void combine(const Request& row, std::span<const SweepAxis> axes, Request& chosen,
             const std::function<void(Request)>& take) {
  if (axes.empty()) {
    Request request = row;
    request.fill_from(chosen);
    return take(std::move(request));
  }
  const Key key = axes.front().key;
  if (gives(row, key)) return combine(row, axes.subspan(1), chosen, take);
  for (const SweepAxis::Run& run : axes.front().runs) {
    for (int64_t i = 0; i < run.count; ++i) {
      set_value(chosen, key, run, i);
      combine(row, axes.subspan(1), chosen, take);
    }
  }
}

}  // namespace

uint64_t SweepAxis::size() const {
  uint64_t values = 0;
  for (const Run& run : runs) values += run.count;
  return values;
}

void set_value(Request& request, Key key, const SweepAxis::Run& run, int64_t index) {
  run.text.empty() ? request.set(key, run.first + index * run.step) : request.parse(key, run.text);
}

SweepAxis parse_axis(Key key, std::string_view text) {
  SweepAxis axis{key};
  const bool takes_ranges = is_number(key);
  for (const std::string_view item : is_one_value(key, trim(text)) ? std::vector{text} : split(text, ',')) {
    if (takes_ranges && item.find(':') != std::string_view::npos) {
      add_range(axis, item);
      continue;
    }
    // 1,024 would otherwise be the two sizes 1 and 24.
    if (takes_ranges && !axis.runs.empty() && item.size() == 3 && item.starts_with('0')) {
      throw InputError(in_quotes(text) + " is ambiguous: commas separate sizes, so write no thousands separators");
    }
    const Request value = parse_item(key, item);
    axis.runs.push_back({.first = value.get(key), .text = takes_ranges ? "" : value.text(key)});
  }
  return axis;
}

uint64_t arrange_axes(std::vector<SweepAxis>& axes) {
  std::ranges::sort(axes, {}, &SweepAxis::key);
  uint64_t product = 1;
  for (const SweepAxis& axis : axes) {
    if (axis.size() > limits::kSweepRequests / product) {
      throw InputError(fmt::format("the lists and ranges give more than the limit of {} requests; use larger steps",
                                   limits::kSweepRequests));
    }
    product *= axis.size();
  }
  return product;
}

Request fixed_flags(std::span<const SweepAxis> axes) {
  Request flags;
  for (const SweepAxis& axis : axes) {
    if (axis.size() == 1) set_value(flags, axis.key, axis.runs.front(), 0);
  }
  return flags;
}

bool gives(const Request& row, Key key) {
  for (const auto& [shorthand, a, b] : kShorthands) {
    if (key == shorthand && row.has(a) && row.has(b)) return true;
    if ((key == a || key == b) && row.has(shorthand)) return true;
  }
  // A chip is named by either.
  return key == Key::soc ? row.has(Key::soc) || row.has(Key::platform) : row.has(key);
}

void for_each_combination(const Request& row, std::span<const SweepAxis> axes,
                          const std::function<void(Request)>& take) {
  if (axes.empty()) return take(row);
  Request chosen;
  combine(row, axes, chosen, take);
}

}  // namespace tilingcalc
