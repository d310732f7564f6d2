// The parts from which a command's flags are listed. What an option writes to must outlive it.
#pragma once

#include <utility>

#include "command.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/core/text.hpp"

namespace tilingcalc {

using Text = const std::string&;
using Take = std::function<void(Text)>;

inline Options option(std::string names, std::string value_name, std::string help, Take take,
                      std::string group = "Options", std::vector<std::string> choices = {}) {
  return {{std::move(names), std::move(value_name), std::move(help), std::move(take), std::move(group),
           std::move(choices)}};
}

inline Options repeatable(Options one) {
  one.front().repeatable = true;
  return one;
}

inline Options joined(std::initializer_list<Options> lists) {
  Options all;
  for (const Options& list : lists) all.insert(all.end(), list.begin(), list.end());
  return all;
}

// An unset shell variable must not pass for the default.
inline const std::string& non_empty(Text text) {
  if (trim(text).empty()) throw InputError("the value is empty");
  return text;
}

inline Take text_into(std::string& value) {
  return [&value](Text text) { value = non_empty(text); };
}

inline Take each_into(std::vector<std::string>& values) {
  return [&values](Text text) { values.push_back(non_empty(text)); };
}

// The names come with commas between them.
inline Take names_into(std::vector<std::string>& names) {
  return [&names](Text text) {
    for (const std::string_view name : split(text, ',')) names.emplace_back(trim(name));
  };
}

inline Take switch_into(bool& on) {
  return [&on](Text text) { on = parse_switch(text); };
}

template <typename Number>
Take number_into(Number& number, int64_t least, int64_t most) {
  return [&number, least, most](Text text) { number = parse_integer(text, least, most); };
}

}  // namespace tilingcalc
