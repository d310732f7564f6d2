// What every reader gives: one call to tile or to review, with whatever else the input says about it. Nothing is filled
// in or judged here. A row that cannot be read is still a Case, so that it keeps its place and the rest go on.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "tilingcalc/core/columns.hpp"

namespace tilingcalc {

struct OpDescription;

// A time from a device, together with what was timed.
struct DeviceTime {
  double time_us = 0;
  // It is empty when the input does not say which tiling ran, as in a profiler's row.
  std::optional<Tiling> tiling;
  FieldSet known;
  // The file and the line, for messages.
  std::string place;
};

struct Case {
  // It is 0 for a case from flags, and in a file without lines.
  int64_t line = 0;
  // The request holds only the keys that the input gives, and the extras are the carried columns. A tiling, a launch
  // and other results are here only when the reading seeks them.
  Record record;
  // For a user's operator, the call that the input describes. The request then has no shape.
  std::shared_ptr<const OpDescription> call;
  // What the form of the input suggests about the request. It yields to the request's own keys and to flags.
  Request implied;
  std::optional<DeviceTime> timed;
  // It is a layer of a config.json, and its request holds the flags already.
  bool is_layer = false;

  // Why the row cannot be read. It is empty for a row that can, even one that was recorded as invalid.
  std::string error;
  // What the reader has to say, as opposed to the notes that were stored in the record.
  std::vector<std::string> notes;

  // The results that the input fills, other than fields. The rest of a group such as `estimate` holds zeros.
  ColumnSet given;
  // The carried columns, such as `time_us`, that were read as one of those results too.
  std::vector<std::string> short_names;
  // Where tilings are sought, these are the values that the input has a place for and leaves empty.
  std::vector<std::string> empty_names;
  std::optional<int64_t> tiler;
  // Where the struct begins in a dump, in bytes.
  std::optional<int64_t> offset;
  // The file ends inside this row's last value, with no line end, so nobody can tell whether that value is whole.
  bool may_be_cut = false;

  // Throws InputError.
  void set(const Column& column, const Value& value);
  bool gives(const Column& column) const { return given[index_of(column)]; }
  bool has_status() const;
  // Tells whether the input gives a tiling or anything that follows from one.
  bool has_answer() const;
  // Keeps the first reason. The record becomes invalid, with no tiling and with that reason as its one finding.
  void refuse(std::string why);
};

using TakeCase = std::function<void(Case)>;

Case unreadable_case(int64_t line, std::string why);

}  // namespace tilingcalc
