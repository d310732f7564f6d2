// The one scanner for tilings in text. People print a field as its name, then something, then a number; this finds such
// pairs in logs, tables and C++ alike. Nothing is evaluated. A new spelling is a row of the table in
// core/spellings.cpp.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tilingcalc/input/line_reader.hpp"
#include "tilingcalc/input/tilings/field_lists.hpp"

namespace tilingcalc {

class FieldScanner {
 public:
  explicit FieldScanner(std::function<void(Assignment)> take) : take_(std::move(take)) {}

  // A statement that goes on in the next line is read once that has come, or at finish().
  void read(const Line& line);
  void finish();

 private:
  // C++: a pair of braces, or an #if.
  struct Scope {
    int branch = 0;
    // For braces that turn out to be an initialiser: what they make, and the branch of the statement that holds them.
    std::string object;
    int outer_branch = 0;
    FixedSizes fixed{};
  };

  std::string without_comments(std::string_view text);
  void follow_directive(std::string_view directive);
  void scan(std::string_view text, int64_t line);
  void open_braces(std::string_view before);
  void read_pair(std::string_view text, size_t start, size_t end, int64_t line);

  std::function<void(Assignment)> take_;
  Line waiting_;
  Assignment last_printed_;
  std::vector<Scope> scopes_{1};
  int branches_ = 0;
  bool is_in_comment_ = false, follows_condition_ = false, is_static_tiling_ = false;
};

}  // namespace tilingcalc
