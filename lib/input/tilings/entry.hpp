// One tiling, or one result, as a file gave it. Nothing is filled in or judged here.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tilingcalc/core/columns.hpp"

namespace tilingcalc {

struct TilingEntry {
  // 0 in a file without lines.
  int64_t line = 0;
  // Its request holds only the keys that the file has. Columns and members with no place in it are its extras.
  Record record;
  // What the form of the file suggests about the request.
  Request implied;
  // The columns that the file fills, other than keys and fields. The rest of a group such as `estimate` holds zeros.
  ColumnSet given;
  // The extras, such as `time_us`, that were read as one of those columns too.
  std::vector<std::string> short_names;
  std::optional<int64_t> tiler;
  // In bytes, for a struct in a dump.
  std::optional<int64_t> offset;
  // What the reader has to say, as opposed to the record's own notes.
  std::vector<std::string> remarks;
  // The reading failed just now, as opposed to a row recorded as invalid. Its one finding says why.
  bool unreadable = false;
  // The file ends inside this row's last value, with no line end, so nobody can tell whether that value is whole.
  bool may_be_cut = false;

  // Throws InputError.
  void set(const Column& column, const Value& value);
  bool gives(const Column& column) const { return given[index_of(column)]; }
  bool has_status() const;
  // Whether the file gives a tiling or anything that follows from one.
  bool has_answer() const;
};

using TakeEntry = std::function<void(TilingEntry)>;

// Which TCubeTiling of a dump is meant. By default it must hold just one.
struct Offset {
  std::optional<int64_t> bytes;
  bool all = false;
};

// From "32" (4-byte words), "128B" or "all". Throws InputError.
Offset parse_offset(std::string_view text);

void mark_unreadable(TilingEntry& entry, std::string why);
TilingEntry unreadable_entry(int64_t line, std::string why);

}  // namespace tilingcalc
