// How a member of the record becomes a Value and comes back, for the rows of columns.cpp. A form has `encode` and
// `decode`; a member is reached by steps, each a member pointer or an array's index.
#pragma once

#include <limits>
#include <type_traits>

#include "tilingcalc/core/columns.hpp"

namespace tilingcalc::form {

// A CSV's cell parts the texts of a list with this.
inline constexpr std::string_view kListSeparator = " | ";
// The items of a list, or of such a cell.
std::vector<Value> items_of(const Value& value);

// The form that follows from the member's type.
struct Plain {
  static Value encode(std::integral auto number) { return number; }
  static Value encode(ChoiceEnum auto choice) { return name_of(choice); }
  static Value encode(double number) { return rounded(number); }
  static Value encode(const std::string& text) { return text.empty() ? Value() : Value(text); }
  template <typename Item>
  static Value encode(const std::vector<Item>& items) {
    return Value::list_of(items);
  }

  template <std::integral Number>
  static void decode(const Value& value, Number& number) {
    number =
        static_cast<Number>(value.as_integer(std::numeric_limits<Number>::min(), std::numeric_limits<Number>::max()));
  }
  template <ChoiceEnum Enum>
  static void decode(const Value& value, Enum& choice) {
    choice = parse_choice<Enum>(value.as_text());
  }
  static void decode(const Value& value, bool& on) { on = value.as_bool(); }
  static void decode(const Value& value, double& number) { number = value.as_real(); }
  static void decode(const Value& value, std::string& text) { text = value.as_text(); }
  static void decode(const Value& value, uint64_t& number);
  static void decode(const Value& value, std::vector<uint64_t>& numbers);
  // The texts are added to those that are there.
  static void decode(const Value& value, std::vector<std::string>& texts);
};

template <int64_t kLeast, int64_t kMost>
struct Within : Plain {
  static void decode(const Value& value, int64_t& number) { number = value.as_integer(kLeast, kMost); }
};

// A whole number that is kept as a double, since it may exceed 64 bits.
struct Count : Plain {
  static Value encode(double count) { return count_value(count); }
};

// A number that is 0 where it is not known, and is then null.
struct IfKnown : Plain {
  static Value encode(double number) { return number == 0 ? Value() : Plain::encode(number); }
};

template <typename Holder, typename Step>
auto& take_step(Holder& holder, Step step) {
  if constexpr (std::is_member_pointer_v<Step>) {
    return holder.*step;
  } else {
    return holder[step];
  }
}

// An empty optional on the way gives null.
template <typename Form, typename Holder, typename... Steps>
Value get_at(const Holder& holder, Steps... steps) {
  if constexpr (requires { holder.has_value(); }) {
    return holder ? get_at<Form>(*holder, steps...) : Value();
  } else if constexpr (sizeof...(Steps) == 0) {
    return Form::encode(holder);
  } else {
    return [&](auto next, auto... rest) { return get_at<Form>(take_step(holder, next), rest...); }(steps...);
  }
}

// An empty optional on the way is filled, but only by a value that can be read.
template <typename Form, typename Holder, typename... Steps>
void set_at(const Value& value, Holder& holder, Steps... steps) {
  if constexpr (requires { holder.has_value(); }) {
    if (holder) return set_at<Form>(value, *holder, steps...);
    typename Holder::value_type fresh{};
    set_at<Form>(value, fresh, steps...);
    holder = std::move(fresh);
  } else if constexpr (sizeof...(Steps) == 0) {
    Form::decode(value, holder);
  } else {
    [&](auto next, auto... rest) { set_at<Form>(value, take_step(holder, next), rest...); }(steps...);
  }
}

}  // namespace tilingcalc::form
