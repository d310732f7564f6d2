// What the end-to-end tests expect of any command.
#pragma once

#include <algorithm>
#include <string>

#include "support/catch.hpp"
#include "support/shell.hpp"
#include "tilingcalc/core/json.hpp"
#include "tilingcalc/core/text.hpp"

namespace tilingcalc::test {

// Exit status 2, nothing on stdout, and one line on stderr that holds `part`.
inline void expect_bad_input(const Outcome& outcome, const std::string& part) {
  CHECK(outcome.status == 2);
  CHECK(outcome.out.empty());
  CHECK(std::ranges::count(outcome.err, '\n') == 1);
  CHECK_THAT(outcome.err, has(part));
}

// The text at a dotted path of a command's JSON output.
inline std::string json_at(const Outcome& outcome, const std::string& path) {
  CAPTURE(outcome.err);
  const Value root = parse_json(outcome.out, "output");
  const Value* value = &root;
  for (const std::string_view key : split(path, '.')) {
    value = value->is_list() ? &value->items().at(Value(key).as_unsigned()) : value->find(key);
    if (value == nullptr) return "null";
  }
  return value->is_list() || value->is_object() ? to_json(*value) : value->as_text();
}

}  // namespace tilingcalc::test
