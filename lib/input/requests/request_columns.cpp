#include "tilingcalc/input/requests/request_columns.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/core/columns.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/text.hpp"

namespace tilingcalc {
namespace {

// What commands add to a record, and no user would call a column.
constexpr std::array kResultExtras{kRunnersUp,   extra::kTilingFields, extra::kTilingData, extra::kVerify,
                                   extra::kGain, extra::kColdEstimate, extra::kMemoryFloor};

// What other tools call our keys. Taking them would make each a promise, so they only draw a warning.
constexpr auto kLookAlikes = std::to_array<std::pair<std::string_view, Key>>({{"transpose_a", Key::trans_a},
                                                                              {"transpose_b", Key::trans_b},
                                                                              {"a_dtype", Key::dtype_a},
                                                                              {"b_dtype", Key::dtype_b},
                                                                              {"c_dtype", Key::dtype_c},
                                                                              {"out_dtype", Key::dtype_c},
                                                                              {"data_type", Key::dtype},
                                                                              {"b", Key::batch},
                                                                              {"batch_size", Key::batch},
                                                                              {"chip", Key::soc},
                                                                              {"experts", Key::groups}});

bool is_among(std::string_view name, std::span<const char* const> names) {
  return std::ranges::any_of(names, [&](const char* known) { return same_name(name, known); });
}

// `baseM` is a field and `base_m` a pin, though they fold alike: the separator tells them apart. M and N are keys.
bool is_field(std::string_view name) {
  return name.size() > 1 && name.find_first_of("_- ") == std::string_view::npos && find_field(name);
}

// Only a result has such a name, up to any dot.
bool is_result(std::string_view name) {
  const std::string_view first = name.substr(0, name.find('.'));
  if (is_field(name) || is_among(first, kResultExtras)) return true;
  if (is_record_group(first)) return !same_name(first, "request");
  const Column* column = column_at(first);
  return column != nullptr && !column->is_plain_word;
}

// The record has such a name, but a user may well have chosen it too. It is a result only beside one of the above.
bool is_plain_record_name(std::string_view name) {
  return (column_at(name) != nullptr && !find_key(name)) || is_record_group(name) || same_name(name, extra::kLine);
}

// Likewise, as --fields or --top write them.
bool is_short_result(std::string_view name, std::span<const std::string> names) {
  return column_shortened_to(name, names) != nullptr || same_name(name, extra::kRank);
}

// The same key stands in `request.soc` and `soc`, or in `m` and the field `M`.
bool is_echo(std::string_view name, Key key, std::span<const std::string> names) {
  const auto has = [&](std::string_view other) { return std::ranges::find(names, other) != names.end(); };
  return (key == Key::soc && name == "soc" && has("request.soc")) ||
         ((name == "M" || name == "N") && has(name_of(key)));
}

std::vector<std::string> keys_like(std::string_view name) {
  for (const auto& [other, key] : kLookAlikes) {
    if (same_name(name, other)) return {std::string(name_of(key))};
  }
  // A common column, one letter from `mode`.
  return same_name(name, "model") ? std::vector<std::string>() : nearest_names(name, key_names());
}

void set_error(RequestRow& row, std::string_view column, std::string_view cause) {
  if (row.error.empty()) row.error = fmt::format("{}: {}", column, cause);
}

}  // namespace

std::string carried_name(std::string_view name) {
  const bool is_taken = is_result(name) || is_plain_record_name(name) || find_key(name);
  return (is_taken ? "input_" : "") + std::string(name);
}

RequestColumns::RequestColumns(std::span<const std::string> names) {
  const bool is_earlier_run = std::ranges::any_of(names, is_result);
  for (const std::string& name : names) {
    const std::optional<Key> key = find_key(name, names);
    if (is_earlier_run && same_name(name, "status")) {
      uses_.push_back({Role::status});
    } else if (is_result(name) || (key && is_echo(name, *key, names)) ||
               (is_earlier_run && (is_plain_record_name(name) || is_short_result(name, names)))) {
      uses_.push_back({Role::result});
      if (key && is_field(name)) {
        warnings_.push_back(fmt::format("column {} is taken for a result, and replaced; to pin it, name it {}",
                                        in_quotes(name), name_of(*key)));
      }
    } else if (key) {
      add_key(name, *key);
    } else {
      add_carried(name);
    }
  }
}

void RequestColumns::add_key(std::string_view name, Key key) {
  if (std::ranges::any_of(uses_, [&](const Use& use) { return use.role == Role::key && use.key == key; })) {
    throw InputError(fmt::format("{} is given twice, the second time as {}", name_of(key), in_quotes(name)));
  }
  uses_.push_back({Role::key, key});
}

void RequestColumns::add_carried(std::string_view name) {
  const std::string number = std::to_string(uses_.size() + 1);
  if (name.empty()) return uses_.push_back({.role = Role::unnamed, .name = "column_" + number});
  std::string unique = carried_name(name);
  while (std::ranges::find(uses_, unique, &Use::name) != uses_.end()) unique += "_" + number;
  uses_.push_back({.name = std::move(unique)});
  if (const std::vector<std::string> keys = keys_like(name); !keys.empty()) {
    warnings_.push_back(fmt::format("column {} is not a request key, and is only carried through; did you mean {}?",
                                    in_quotes(name), join_or(keys)));
  }
}

bool RequestColumns::has_keys() const { return std::ranges::find(uses_, Role::key, &Use::role) != uses_.end(); }

void RequestColumns::read(size_t column, std::string_view cell, RequestRow& row) const {
  const Use& use = uses_[column];
  if (use.role == Role::key) {
    try {
      if (!cell.empty()) cell == "0" ? row.request.take(use.key, cell) : row.request.parse(use.key, cell);
    } catch (const InputError& error) {
      set_error(row, name_of(use.key), error.what());
    }
  } else if (use.role == Role::carried || (use.role == Role::unnamed && !cell.empty())) {
    row.carried.add(use.name, cell);
  } else if (use.role == Role::status && same_name(cell, name_of(Status::invalid))) {
    // Its bad cell was written out empty, and would now pass for the default.
    set_error(row, "status", "the row was invalid in the run that wrote it; correct it, and empty its status");
  }
}

void RequestColumns::read(size_t column, const Value& cell, RequestRow& row) const {
  const Use& use = uses_[column];
  if (use.role == Role::carried || use.role == Role::unnamed) {
    row.carried.add(use.name, cell);
  } else if (use.role != Role::result) {
    try {
      use.role == Role::key ? void(row.request.take(use.key, cell))
                            : read(column, std::string_view(cell.as_text()), row);
    } catch (const InputError& error) {
      set_error(row, use.role == Role::key ? name_of(use.key) : "status", error.what());
    }
  }
}

}  // namespace tilingcalc
