// Any text, line by line: fields by name, dumps, and the runtime's fault reports.

#include <utility>

#include "tilingcalc/core/encoding.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/input/line_reader.hpp"
#include "tilingcalc/input/readers.hpp"
#include "tilingcalc/input/tilings/bare_dumps.hpp"
#include "tilingcalc/input/tilings/fault_log.hpp"
#include "tilingcalc/input/tilings/field_scanner.hpp"
#include "tilingcalc/input/tilings/heading.hpp"

namespace tilingcalc {
namespace {

// Any log may have lines that look like fields, and any code a variable called tiling_data. So what is less surely a
// tiling is held back, and dropped if the file has something surer.
class Sieve {
 public:
  enum class Rank : uint8_t { none, bare_fields, broken_dump, code, sure };

  explicit Sieve(const TakeCase& take) : take_(take) {}

  void add(Case entry, Rank rank) {
    // So many show that the file is a list of them, which then streams.
    constexpr size_t kMostHeld = 256;
    if (rank > surest_) {
      surest_ = rank;
      std::erase_if(held_, [&](const auto& waiting) { return is_outranked(waiting.second); });
    }
    if (is_outranked(rank)) return;
    held_.emplace_back(std::move(entry), rank);
    if (held_.size() >= kMostHeld) streamed_ = std::min(streamed_, rank);
    if (surest_ == Rank::sure || held_.size() >= kMostHeld) release();
  }

  void release() {
    for (auto& [entry, rank] : std::exchange(held_, {})) take_(std::move(entry));
  }
  bool has_any() const { return surest_ != Rank::none; }

 private:
  bool is_outranked(Rank rank) const {
    return rank < surest_ && rank != streamed_ && (rank != Rank::broken_dump || surest_ != Rank::sure);
  }

  const TakeCase& take_;
  std::vector<std::pair<Case, Rank>> held_;
  Rank surest_ = Rank::none, streamed_ = Rank::sure;
};

// The scanner, and what our own table and C++ say around their fields.
class NamedFields {
 public:
  explicit NamedFields(Sieve& sieve)
      : lists_([this, &sieve](Case entry, Assignment::Source source) {
          entry.implied = heading_;
          sieve.add(std::move(entry), source == Assignment::Source::text  ? Sieve::Rank::bare_fields
                                      : source == Assignment::Source::cpp ? Sieve::Rank::code
                                                                          : Sieve::Rank::sure);
        }),
        scanner_([this](Assignment pair) {
          if (pair.field) in_table_.insert(*pair.field);
          lists_.add(std::move(pair));
        }) {}

  void read(const Line& line) {
    const std::string_view text = trim(line.text);
    const bool is_comment = text.starts_with("//"), is_indented = line.text.starts_with(' ');
    if (std::optional<Request> title = request_in_title(text)) {
      finish();
      heading_ = std::move(*title);
      title_ = text;
      in_table_ = {};
      place_ = is_comment ? Place::anywhere : Place::around_table;
      return;
    }
    if (heading_.has(Key::soc)) read_heading_line(text.substr(is_comment ? 2 : 0), title_, heading_);
    if (place_ != Place::anywhere && (text == "TCubeTiling" || !is_indented))
      place_ = text == "TCubeTiling" ? Place::in_table : Place::around_table;
    // Our other sections, notes and messages name fields too, as in `try depthA1=8`.
    if ((place_ == Place::around_table && (is_indented || text.starts_with("Note: "))) ||
        text.starts_with("tilingcalc: "))
      return;
    text.starts_with("The rest  ") ? read_the_rest(line) : scanner_.read(line);
  }

  void finish() {
    scanner_.finish();
    lists_.finish();
  }

 private:
  enum class Place : uint8_t { anywhere, around_table, in_table };

  // "The rest  batchM, batchN 1; others 0".
  void read_the_rest(const Line& line) {
    scanner_.finish();
    for (const Field field : kFields) {
      if (place_ != Place::in_table || in_table_.contains(field)) continue;
      const bool is_one = line.text.find(" " + std::string(name_of(field))) != std::string::npos;
      lists_.add({line.number, "", field, static_cast<size_t>(field), is_one ? "1" : "0"});
    }
  }

  FieldLists lists_;
  FieldScanner scanner_;
  Request heading_;
  std::string title_;
  FieldSet in_table_;
  Place place_ = Place::anywhere;
};

}  // namespace

void read_text(std::istream& input, const Reading& reading) {
  const std::string& source = reading.source;
  Sieve sieve(reading.take);
  const TakeCase take_dump = [&](Case entry) {
    const Sieve::Rank rank = !entry.error.empty() ? Sieve::Rank::broken_dump : Sieve::Rank::sure;
    sieve.add(std::move(entry), rank);
  };
  NamedFields fields(sieve);
  FaultLog faults(reading.offset, take_dump);
  BareDumps dumps(reading.offset, take_dump);
  // Stray bytes matter only when nothing can be read.
  int64_t undecodable_line = 0;
  LineReader lines(input, source, /*allows_nul=*/true);
  for (Line line; lines.next(line);) {
    if (undecodable_line == 0 && !is_utf8(line.text)) undecodable_line = line.number;
    if (trim(line.text).empty()) continue;
    if (faults.read(line)) {
      dumps.finish();
    } else {
      fields.read(line);
      dumps.read(line);
    }
  }
  fields.finish();
  faults.finish();
  dumps.finish();
  sieve.release();
  if (sieve.has_any()) return;
  if (const auto& miss = dumps.near_miss()) throw InputError(place_in(source, miss->line), miss->error);
  if (undecodable_line != 0)
    throw InputError(place_in(source, undecodable_line),
                     "no tiling was found, and this line is " + undecodable_message());
  throw InputError(source,
                   "no tiling was found: expected JSON or CSV with tiling fields, lines such as `baseM = 128`, or "
                   "tiling data as numbers, hex or raw bytes");
}

}  // namespace tilingcalc
