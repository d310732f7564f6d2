// A result as diff sees it: named texts that say which request it answers, and named texts that are the answer.
// Every form of file gives the same names and texts. They are packed, since a whole file of them is held.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "tilingcalc/input/read_cases.hpp"
#include "tilingcalc/matmul/review/review.hpp"
#include "tilingcalc/platform/target.hpp"

namespace tilingcalc {

// The text of `findings` when there are none.
inline constexpr std::string_view kNoFindings = "none";

struct DiffRow {
  std::string request, answer;
  std::string name;  // the user's own, for the report
  // These come from a fresh review. What the file recorded counts only where it holds too little for one.
  Status status = Status::ok;
  std::optional<double> time_us;
  bool is_time_recorded = false;
  // The time on a device, if the row has one.
  std::optional<double> measured_us;
  // The ids of the values that a gate rests on, and that the file has a place for but leaves empty.
  std::vector<uint32_t> blanks;
  L2State l2 = L2State::warm;
  // The review had to guess the chip or the input type.
  bool is_guessed = false;
  // It holds the fields that decide its time, or an operator's own tiling data.
  bool is_whole = false;
  // It is not ok, and that rests on no guessed field.
  bool surely_fails = false;

  // An estimate from guessed fields is shown, but no gate may rest on it.
  bool has_sure_time() const { return time_us.value_or(0) > 0 && (is_time_recorded || is_whole); }
};

struct NamedText {
  uint32_t id;
  std::string_view text;
};

// Gives the texts in the order of their ids.
std::vector<NamedText> unpack(std::string_view packed);

// Makes the rows of both files, so that a name has one id in both.
class DiffRowMaker {
 public:
  // `flags` supply what a file leaves out. `ignored` are request keys, result names, or groups such as `estimate`.
  DiffRowMaker(Request flags, std::vector<std::string> ignored, Targets& targets);

  // Throws InputError, without a place, when the entry cannot be read or has no request.
  DiffRow row_of(const Case& entry);

  const std::string& name(uint32_t id) const { return names_[id]; }
  // Throws InputError for an ignored name that has matched nothing.
  void refuse_unknown_ignores() const;

 private:
  using Texts = std::vector<std::pair<uint32_t, std::string>>;

  uint32_t id_of(const std::string& name);
  void add(Texts& texts, const std::string& name, const Value& value);
  void add_request(Texts& texts, const std::string& prefix, const Request& request);
  Checked review_entry(const Case& entry, bool is_operator, DiffRow& row) const;
  Texts answer_of(const Case& entry, const Record& record);

  Request flags_;
  Targets& targets_;
  std::vector<std::string> ignored_;
  std::vector<std::string> names_;
  std::vector<bool> is_ignored_;
  // The columns that make an answer, each with its id.
  std::vector<std::pair<const Column*, uint32_t>> compared_;
  std::unordered_map<std::string, uint32_t> ids_;
};

}  // namespace tilingcalc
