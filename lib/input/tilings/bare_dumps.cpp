#include "tilingcalc/input/tilings/bare_dumps.hpp"

#include <utility>

#include "tilingcalc/core/limits.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/input/tilings/locate.hpp"

namespace tilingcalc {
namespace {

// xxd puts an address before its hex, and the same bytes as text after it.
std::string_view without_xxd_margins(std::string_view text) {
  constexpr size_t kAddress = 8;
  if (text.find_first_not_of("0123456789abcdef") != kAddress || !text.substr(kAddress).starts_with(": ")) return text;
  text.remove_prefix(kAddress + 1);
  return text.substr(0, text.find("  "));
}

// od and hexdump begin each line with an address of six or seven digits.
std::string_view without_od_address(std::string_view text) {
  const std::string_view first = text.substr(0, text.find(' '));
  const bool is_address = (first.size() == 6 || first.size() == 7) && first.starts_with('0') &&
                          first.find_first_not_of("0123456789abcdef") == std::string_view::npos;
  return text.substr(is_address ? first.size() : 0);
}

}  // namespace

void BareDumps::read(const Line& line) {
  std::string_view text = without_od_address(without_xxd_margins(line.text));
  if (text.find('\\') == std::string_view::npos) text = text.substr(0, std::min(text.find('#'), text.find("//")));
  if (text.find_first_not_of(" \t,;()[]{}") == std::string_view::npos) return;

  if (text == "*" && !run_.text.empty()) return void(run_.text += text);

  Dump dump = decode_dump(text);
  const bool is_bare = !dump.readings.empty();
  if (const size_t label = text.find_last_of(":="); !is_bare && label != std::string_view::npos) {
    text.remove_prefix(label + 1);
    if (Dump labelled = decode_dump(text); !labelled.readings.empty()) dump = std::move(labelled);
  }
  if (holds_tiling(dump)) {
    beside_dump_ = true;
    close_run();
    return locate_tilings(dump, offset_, {line.number}, take_);
  }
  if (!dump.fault.empty() && dump.readings.empty()) {
    const bool is_damaged_dump = beside_dump_;
    finish();
    if (is_damaged_dump) return take_(unreadable_case(line.number, dump.fault));
    if (!std::exchange(saw_stray_word_, true)) near_miss_ = unreadable_case(line.number, dump.fault);
    return;
  }
  if (!is_bare) finish();
  // "data = {24, 1024," opens a dump, but "step: 3" does not.
  if (!is_bare && (dump.readings.empty() || text.find_first_of("([{") == std::string_view::npos)) return;
  if (run_.text.empty()) run_.number = line.number;
  if (run_.text.size() <= limits::kLineBytes) run_.text.append(text).append("\n");
}

void BareDumps::close_run() {
  if (run_.text.empty()) return;
  const Line run = std::exchange(run_, {});
  Dump dump = decode_dump(run.text);
  if (run.text.find("\n*") != std::string::npos) dump = {{}, "`*` stands for lines that were left out: dump with -v"};
  if (run.text.size() > limits::kLineBytes)
    dump = {{}, "the dump is longer than the limit of " + format_bytes(limits::kLineBytes)};
  const bool is_wanted = beside_dump_ || holds_tiling(dump);
  locate_tilings(dump, offset_, {run.number}, [&](Case entry) {
    if (is_wanted || entry.error.empty()) return take_(std::move(entry));
    if (!near_miss_) near_miss_ = std::move(entry);
  });
}

void BareDumps::finish() {
  close_run();
  beside_dump_ = false;
}

}  // namespace tilingcalc
