#include "tilingcalc/core/column_forms.hpp"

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
  const size_t digits = text.size() - (text.ends_with(".0") ? 2 : 0);
  number = digits <= kExactDigits ? Value(text.substr(0, digits)).as_unsigned() : value.as_unsigned();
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
