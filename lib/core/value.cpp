#include "tilingcalc/core/value.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/core/text.hpp"

namespace tilingcalc {

void Value::refuse(std::string_view expected) const {
  const std::string found = is_list()     ? "a list"
                            : is_object() ? "an object"
                            : is_null()   ? "nothing"
                                          : in_quotes(as_text());
  throw InputError(fmt::format("expected {}, found {}", expected, found));
}

bool Value::as_bool() const { return kind_ == Kind::boolean ? magnitude_ != 0 : parse_switch(as_text()); }

int64_t Value::as_integer(int64_t least, int64_t most) const {
  if (kind_ == Kind::integer && magnitude_ <= INT64_MAX) {
    const int64_t value = static_cast<int64_t>(magnitude_) * (negative_ ? -1 : 1);
    if (value >= least && value <= most) return value;
  }
  if (is_list() || is_object() || is_null()) refuse("a whole number");
  return parse_integer(as_text(), least, most);
}

uint64_t Value::as_unsigned() const {
  if (kind_ == Kind::integer && !negative_) return magnitude_;
  uint64_t value = 0;
  if (kind_ == Kind::real || !spells(trim(as_text()), value)) refuse("a whole number from 0 to 2^64 - 1");
  return value;
}

double Value::as_real() const {
  double value = real_;
  if (kind_ != Kind::real && !(spells(trim(as_text()), value) && std::isfinite(value))) refuse("a number");
  return value;
}

std::string Value::as_text() const {
  switch (kind_) {
    case Kind::null: return "";
    case Kind::boolean: return magnitude_ != 0 ? "true" : "false";
    case Kind::integer: return (negative_ ? "-" : "") + std::to_string(magnitude_);
    case Kind::real: return fmt::format("{}", real_);
    case Kind::text: return text_;
    default: refuse("a single value");
  }
}

const std::vector<Value>& Value::as_list() const {
  if (!is_list()) refuse("a list");
  return items_;
}

std::vector<std::pair<const std::string&, const Value&>> Value::members() const {
  std::vector<std::pair<const std::string&, const Value&>> all;
  all.reserve(keys_.size());
  for (size_t i = 0; i < keys_.size(); ++i) all.emplace_back(keys_[i], items_[i]);
  return all;
}

const Value* Value::find(std::string_view key) const {
  const Value& found = (*this)[key];
  return found.is_null() ? nullptr : &found;
}

const Value& Value::operator[](std::string_view key) const {
  static const Value missing;
  auto found = std::ranges::find(keys_, key);
  if (found == keys_.end())
    found = std::ranges::find_if(keys_, [&](const auto& other) { return same_name(other, key); });
  return found != keys_.end() ? items_[found - keys_.begin()] : missing;
}

Value* Value::member(std::string_view key) {
  const auto found = std::ranges::find(keys_, key);
  return found != keys_.end() ? &items_[found - keys_.begin()] : nullptr;
}

Value& Value::push(Value item) {
  kind_ = Kind::list;
  return items_.emplace_back(std::move(item));
}

Value& Value::add(std::string key, Value item) {
  kind_ = Kind::object;
  keys_.push_back(std::move(key));
  return items_.emplace_back(std::move(item));
}

bool Value::operator==(const Value& other) const {
  return kind_ == other.kind_ && negative_ == other.negative_ && magnitude_ == other.magnitude_ &&
         real_ == other.real_ && text_ == other.text_ && keys_ == other.keys_ && items_ == other.items_;
}

}  // namespace tilingcalc
