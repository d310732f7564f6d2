#include "tilingcalc/core/column_forms.hpp"

#include <algorithm>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/core/text.hpp"

namespace tilingcalc::form {

std::vector<Value> items_of(const Value& value) {
  if (value.is_list()) return value.items();
  std::vector<Value> items;
  const std::string text = value.as_text();
  for (size_t start = 0, end = 0; end != std::string::npos; start = end + kListSeparator.size()) {
    end = text.find(kListSeparator, start);
    items.emplace_back(text.substr(start, end - start));
  }
  return items;
}

// A data frame writes a column with gaps as doubles, which hold every number of up to 15 digits.
void Plain::decode(const Value& value, uint64_t& number) {
  constexpr size_t kExactDigits = 15;
  const std::string text = value.as_text();
  double real = 0;
  const bool is_real =
      value.kind() == Value::Kind::real || (text.find_first_of(".eE") != std::string::npos && spells(text, real));
  if (is_real && text.size() - (text.ends_with(".0") ? 2 : 0) > kExactDigits) throw InputError(rounded_message(text));
  number = is_real ? value.as_integer(0) : value.as_unsigned();
}

void Plain::decode(const Value& value, std::vector<uint64_t>& numbers) {
  numbers.clear();
  for (const Value& item : value.items()) decode(item, numbers.emplace_back());
  if (value.is_list()) return;
  std::string text = value.as_text();
  std::ranges::replace_if(
      text, [](char c) { return std::string_view("[](),").find(c) != std::string_view::npos; }, ' ');
  for (const std::string_view word : split(text, ' ')) {
    if (!word.empty()) decode(word, numbers.emplace_back());
  }
}

void Plain::decode(const Value& value, std::vector<std::string>& texts) {
  for (const Value& item : items_of(value)) texts.push_back(item.as_text());
}

}  // namespace tilingcalc::form
