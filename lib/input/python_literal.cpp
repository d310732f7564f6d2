#include "tilingcalc/input/python_literal.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/limits.hpp"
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

class LiteralParser {
 public:
  explicit LiteralParser(std::string_view text) : rest_(text) {}

  Value whole() {
    Value result = value(0);
    if (!trim(rest_).empty()) refuse("the end");
    return result;
  }

 private:
  [[noreturn]] void refuse(std::string_view expected) const {
    const std::string found = trim(rest_).empty() ? "the end" : in_quotes(trim(rest_));
    throw InputError(fmt::format("not a Python literal: expected {}, found {}", expected, found));
  }

  bool take(char c) {
    rest_ = trim(rest_);
    if (!rest_.starts_with(c)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  Value value(size_t depth) {
    if (depth == limits::kNesting) throw InputError(fmt::format("nested more than {} deep", limits::kNesting));
    if (++nodes_ > limits::kNodes) throw InputError(fmt::format("more than {} values", limits::kNodes));
    if (take('(')) return container(Value::list(), ')', depth);
    if (take('[')) return container(Value::list(), ']', depth);
    if (take('{')) return container(Value::object(), '}', depth);
    for (const char quote : {'\'', '"'}) {
      if (take(quote)) return text(quote);
    }
    const std::string_view word = rest_.substr(0, rest_.find_first_of(",:()[]{}'\" \t\r\n"));
    if (word.empty()) refuse("a value");
    rest_.remove_prefix(word.size());
    return value_of_word(word);
  }

  Value container(Value result, char closer, size_t depth) {
    while (!take(closer)) {
      Value item = value(depth + 1);
      if (result.is_list()) {
        result.push(std::move(item));
      } else {
        if (!take(':')) refuse("':'");
        add_member(result, item.as_text(), value(depth + 1));
      }
      if (!take(',') && !rest_.starts_with(closer)) refuse(fmt::format("',' or '{}'", closer));
    }
    return result;
  }

  static void add_member(Value& object, std::string key, Value member) {
    const std::vector<std::string>& keys = object.keys();
    if (keys.size() == limits::kObjectKeys) throw InputError(fmt::format("more than {} keys", keys.size()));
    if (std::ranges::find(keys, key) != keys.end()) throw InputError(fmt::format("key {} is repeated", in_quotes(key)));
    object.add(std::move(key), std::move(member));
  }

  Value text(char quote) {
    std::string result;
    for (; !rest_.starts_with(quote); rest_.remove_prefix(1)) {
      if (rest_.empty()) refuse("a closing quote");
      const bool escape = rest_.starts_with("\\\\") || rest_.starts_with("\\'") || rest_.starts_with("\\\"");
      if (escape) rest_.remove_prefix(1);
      result += rest_.front();
    }
    rest_.remove_prefix(1);
    return result;
  }

  std::string_view rest_;
  size_t nodes_ = 0;
};

}  // namespace

Value parse_python_literal(std::string_view text) { return LiteralParser(text).whole(); }

}  // namespace tilingcalc
