// Any text: logs, dumps, bare fields and our table line by line, and C++ as a whole.

#include <utility>

#include "tilingcalc/core/encoding.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/limits.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/input/line_reader.hpp"
#include "tilingcalc/input/tilings/bare_dumps.hpp"
#include "tilingcalc/input/tilings/cpp_tilings.hpp"
#include "tilingcalc/input/tilings/fault_log.hpp"
#include "tilingcalc/input/tilings/line_fields.hpp"
#include "tilingcalc/input/tilings/loose_fields.hpp"
#include "tilingcalc/input/tilings/read_tilings.hpp"

namespace tilingcalc {
namespace {

// Its tokens take up to thirty times as much memory.
constexpr size_t kCppBytes = size_t{2} << 20;

// Gives each line to whichever reader knows it.
class LineReaders {
 public:
  LineReaders(const Offset& offset, const TakeEntry& take)
      : take_marked_([this, &take](TilingEntry entry) {
          has_marked_ = true;
          take(std::move(entry));
        }),
        fields_(kAllFields, take_marked_),
        faults_(offset, take_marked_),
        dumps_(offset, take_marked_),
        loose_([this, &take](TilingEntry entry) {
          if (has_marked_ && !has_loose_) return;
          has_loose_ = true;
          take(std::move(entry));
        }) {}

  void read(const Line& line) {
    if (faults_.read(line)) return dumps_.finish();
    std::vector<Assignment> logged = logged_fields(line);
    if (logged.empty()) {
      if (!has_marked_ || has_loose_) loose_.read(line);
      return dumps_.read(line);
    }
    // A format string such as "tiling.M = %d" is code, and so may be a line that ends in a semicolon.
    is_log_ = is_log_ || line.text.find_first_of(";%\"") == std::string::npos;
    for (Assignment& assignment : logged) fields_.add(std::move(assignment));
    dumps_.finish();
  }

  void finish() {
    fields_.finish();
    faults_.finish();
    dumps_.finish();
    loose_.finish();
  }

  bool has_taken() const { return has_marked_ || has_loose_; }
  bool is_log() const { return is_log_; }
  const std::optional<TilingEntry>& near_miss() const { return dumps_.near_miss(); }

 private:
  bool has_marked_ = false, has_loose_ = false, is_log_ = false;
  TakeEntry take_marked_;
  FieldLists fields_;
  FaultLog faults_;
  BareDumps dumps_;
  LooseFields loose_;
};

// Returns whether it held a tiling. `text` is what has been read already.
bool read_rest_as_cpp(std::string text, LineReader& lines, const TakeEntry& take) {
  for (Line line; lines.next(line);) {
    text.append(line.text) += '\n';
    if (text.size() > kCppBytes)
      throw InputError(lines.source(), "C++ that is longer than the limit of " + format_bytes(kCppBytes));
  }
  bool any = false;
  read_cpp_tilings(text, [&](TilingEntry entry) {
    any = true;
    take(std::move(entry));
  });
  return any;
}

[[noreturn]] void refuse_as_empty(const std::string& source) {
  throw InputError(source,
                   "no tiling was found: expected JSON or CSV with tiling fields, lines such as `baseM = 128`, or "
                   "tiling data as numbers, hex or raw bytes");
}

}  // namespace

void read_text_tilings(std::istream& input, const std::string& source, const Offset& offset, const TakeEntry& take) {
  LineReader lines(input, source);
  // C++ shows itself only at some later line, so until something else does, the text is kept and the entries wait.
  bool may_be_cpp = true;
  std::string text;
  std::vector<TilingEntry> waiting;
  const TakeEntry take_or_wait = [&](TilingEntry entry) {
    may_be_cpp ? waiting.push_back(std::move(entry)) : take(std::move(entry));
  };
  const auto stop_waiting = [&] {
    may_be_cpp = false;
    for (TilingEntry& entry : std::exchange(waiting, {})) take(std::move(entry));
  };
  LineReaders readers(offset, take_or_wait);
  // Stray bytes matter only when nothing can be read.
  int64_t undecodable_line = 0;
  for (Line line; lines.next(line);) {
    if (undecodable_line == 0 && !is_utf8(line.text)) undecodable_line = line.number;
    if (may_be_cpp) {
      text.append(line.text) += '\n';
      if (is_cpp_tiling_line(line.text)) {
        if (!read_rest_as_cpp(std::move(text), lines, take)) refuse_as_empty(source);
        return;
      }
    }
    if (!trim(line.text).empty()) readers.read(line);
    const bool has_tiling = !waiting.empty() && !waiting.back().unreadable;
    if (may_be_cpp && (readers.is_log() || has_tiling || text.size() > limits::kLineBytes)) stop_waiting();
  }
  stop_waiting();
  readers.finish();
  if (readers.has_taken()) return;
  if (const auto& miss = readers.near_miss())
    throw InputError(place_in(source, miss->line), miss->record.findings[0].message);
  if (undecodable_line != 0)
    throw InputError(place_in(source, undecodable_line),
                     "no tiling was found, and this line is " + undecodable_message());
  refuse_as_empty(source);
}

}  // namespace tilingcalc
