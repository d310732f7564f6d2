#include "tilingcalc/input/tilings/loose_fields.hpp"

#include <utility>

#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/op/tiling_key.hpp"

namespace tilingcalc {
namespace {

// Nothing but a tiling has these.
constexpr FieldSet kTellingFields{Field::singleCoreM, Field::singleCoreN, Field::singleCoreK,
                                  Field::baseM,       Field::baseN,       Field::baseK};
// So many show that the file is a list of them, which then streams.
constexpr size_t kMostHeld = 256;

}  // namespace

LooseFields::LooseFields(TakeEntry take)
    : take_(std::move(take)), lists_(kTellingFields, [this](TilingEntry entry) { hold(std::move(entry)); }) {}

void LooseFields::read(const Line& line, std::span<const Assignment> assignments) {
  read_heading(trim(line.text));
  // Around our table, `try depthA1=8` is advice.
  for (const Assignment& assignment : in_table_ ? std::span<const Assignment>() : assignments) {
    if (!assignment.is_marked) lists_.add(line, assignment);
  }
  if (!assignments.empty()) return;
  for (const Assignment& cell : table_cells_in(line.text)) lists_.add(line, cell);
}

void LooseFields::read_heading(std::string_view text) {
  constexpr std::string_view kBeforeChip = " (M x N x K) on ", kBeforeKey = "Tiling key ";
  const bool is_comment = text.starts_with("//");
  text = trim(text.substr(is_comment ? 2 : 0));
  if (const size_t at = text.find(kBeforeChip); at != std::string_view::npos) {
    lists_.finish();
    in_table_ = !is_comment;
    text.remove_prefix(at + kBeforeChip.size());
    heading_ = Request().parse(Key::soc, text.substr(0, text.find_first_of(":.")));
  } else if (text.starts_with(kBeforeKey)) {
    text = trim(text.substr(kBeforeKey.size()));
    // A user's operator has keys of its own, which we print without words.
    const size_t words = text.find(" (");
    if (uint64_t key = 0; words != std::string_view::npos && spells(text.substr(0, words), key))
      heading_.fill_from(request_in_tiling_key(key));
  }
}

void LooseFields::hold(TilingEntry entry) {
  entry.implied = heading_;
  held_.push_back(std::move(entry));
  if (held_.size() < kMostHeld) return;
  for (TilingEntry& held : std::exchange(held_, {})) take_(std::move(held));
}

void LooseFields::finish() {
  lists_.finish();
  for (TilingEntry& held : std::exchange(held_, {})) take_(std::move(held));
}

}  // namespace tilingcalc
