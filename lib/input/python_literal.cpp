#include "tilingcalc/input/python_literal.hpp"

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/json.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/core/text.hpp"

namespace tilingcalc {
namespace {

Value value_of_word(std::string_view word) {
  if (same_name(word, "None")) return {};
  if (same_name(word, "True") || same_name(word, "False")) return same_name(word, "True");
  if (int64_t number = 0; spells(word, number)) return number;
  if (uint64_t number = 0; spells(word, number)) return number;
  if (double number = 0; spells(word, number)) return number;
  return word;
}

// Takes a quoted text off the front of `rest`.
std::string take_quoted(std::string_view& rest) {
  std::string text;
  for (size_t at = 1; at < rest.size(); text += rest[at++]) {
    if (rest[at] == rest.front()) {
      rest.remove_prefix(at + 1);
      return text;
    }
    if (rest[at] == '\\' && rest.find_first_of("\\'\"", at + 1) == at + 1) ++at;
  }
  throw InputError("a quote is never closed");
}

}  // namespace

// The literal is respelled as JSON, whose parser then checks its structure and its size.
Value parse_python_literal(std::string_view text) try {
  std::string json;
  for (std::string_view rest = trim(text); !rest.empty(); rest = trim(rest)) {
    const std::string_view word = rest.substr(0, rest.find_first_of(",:()[]{}'\" \t\r\n"));
    const char sign = rest.front();
    if (sign == '\'' || sign == '"') {
      json += to_json(take_quoted(rest));
    } else if (!word.empty()) {
      rest = trim(rest.substr(word.size()));
      json += to_json(rest.starts_with(':') ? Value(word) : value_of_word(word)) + " ";
    } else {
      rest.remove_prefix(1);
      const bool closes = sign == ')' || sign == ']' || sign == '}';
      if (closes && json.ends_with(',') && !json.ends_with("[,")) json.pop_back();
      json += sign == '(' ? '[' : sign == ')' ? ']' : sign;
    }
  }
  return parse_json(json, "");
} catch (const InputError& error) {
  throw InputError(in_quotes(text) + " is not a Python literal", without_prefix(error.what(), "not valid JSON: "));
}

}  // namespace tilingcalc
