// A tree of plain data: what JSON, YAML and Python literals are read into, and what JSON is written from.
// It keeps key order, exact 64-bit integers and source lines, and keeps the parsers' headers out of ours.
#pragma once

#include <concepts>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <vector>

namespace tilingcalc {

class Value {
 public:
  enum class Kind : uint8_t { null, boolean, integer, real, text, list, object };

  Value() = default;
  Value(bool value) : kind_(Kind::boolean), magnitude_(value ? 1 : 0) {}
  template <std::integral T>
  Value(T value) : kind_(Kind::integer), magnitude_(static_cast<uint64_t>(value)) {
    if constexpr (std::is_signed_v<T>) negative_ = value < 0;
    if (negative_) magnitude_ = 0 - magnitude_;
  }
  Value(double value) : kind_(Kind::real), real_(value) {}
  Value(std::string text) : kind_(Kind::text), text_(std::move(text)) {}
  Value(std::string_view text) : Value(std::string(text)) {}
  Value(const char* text) : Value(std::string(text)) {}

  static Value list() { return Value(Kind::list); }
  static Value object() { return Value(Kind::object); }
  template <typename Range>
  static Value list_of(const Range& range) {
    Value result = list();
    for (const auto& item : range) result.push(item);
    return result;
  }

  Kind kind() const { return kind_; }
  bool is_null() const { return kind_ == Kind::null; }
  bool is_list() const { return kind_ == Kind::list; }
  bool is_object() const { return kind_ == Kind::object; }
  bool is_negative() const { return negative_; }

  // These take a value of their kind or text that spells one, and throw InputError for anything else.
  bool as_bool() const;
  int64_t as_integer(int64_t least = INT64_MIN, int64_t most = INT64_MAX) const;
  uint64_t as_unsigned() const;
  double as_real() const;
  // Any scalar as text; null is empty.
  std::string as_text() const;
  // The items, which must be a list's.
  const std::vector<Value>& as_list() const;

  // A list's items, or an object's values, in step with keys().
  const std::vector<Value>& items() const { return items_; }
  const std::vector<std::string>& keys() const { return keys_; }
  // An object's keys, each with its value.
  std::vector<std::pair<const std::string&, const Value&>> members() const;
  // A list's items, or any other value alone.
  std::span<const Value> one_or_many() const { return is_list() ? std::span(items_) : std::span(this, 1); }
  // An object's member, in any letter case. Null when it is missing or null.
  const Value* find(std::string_view key) const;
  // The same, but a missing member is a null value.
  const Value& operator[](std::string_view key) const;
  bool has(std::string_view key) const { return find(key) != nullptr; }
  // Finds a member by its exact key, to change it.
  Value* member(std::string_view key);

  // Both append, turn null into a list or an object, and return the stored value.
  Value& push(Value item);
  Value& add(std::string key, Value item);

  // Where it was read, or 0.
  int line() const { return line_; }
  void set_line(int line) { line_ = line; }

  // Lines do not count.
  bool operator==(const Value& other) const;
  // All that counts, for passing it to another process.
  auto parts() { return std::tie(kind_, negative_, magnitude_, real_, text_, items_, keys_); }

 private:
  explicit Value(Kind kind) : kind_(kind) {}
  [[noreturn]] void refuse(std::string_view expected) const;

  Kind kind_ = Kind::null;
  bool negative_ = false;
  int line_ = 0;
  uint64_t magnitude_ = 0;
  double real_ = 0;
  std::string text_;
  std::vector<Value> items_;
  std::vector<std::string> keys_;
};

}  // namespace tilingcalc
