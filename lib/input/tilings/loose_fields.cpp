#include "tilingcalc/input/tilings/loose_fields.hpp"

#include <utility>

#include "tilingcalc/core/text.hpp"
#include "tilingcalc/input/tilings/heading.hpp"
#include "tilingcalc/input/tilings/line_fields.hpp"

namespace tilingcalc {
namespace {

// So many show that the file is a list of them, which then streams.
constexpr size_t kMostHeld = 256;

}  // namespace

LooseFields::LooseFields(TakeEntry take)
    : take_(std::move(take)), lists_(kTellingFields, [this](TilingEntry entry) { hold(std::move(entry)); }) {}

void LooseFields::read(const Line& line) {
  if (std::optional<Request> title = request_in_title(line.text)) {
    lists_.finish();
    heading_ = std::move(*title);
    place_ = Place::around_table;
    return;
  }
  if (place_ != Place::anywhere) {
    const bool is_indented = line.text.starts_with(' ');
    if (trim(line.text) == "TCubeTiling") {
      place_ = Place::in_table;
    } else if (!is_indented) {
      place_ = Place::around_table;
    }
    heading_.fill_from(request_in_key_line(line.text));
    // The other sections and the notes name fields too, as in `try depthA1=8`.
    if (place_ == Place::around_table && (is_indented || line.text.starts_with("Note: "))) return;
  }
  for (Assignment& assignment : bare_fields(line)) lists_.add(std::move(assignment));
}

void LooseFields::hold(TilingEntry entry) {
  entry.implied = heading_;
  held_.push_back(std::move(entry));
  if (held_.size() >= kMostHeld) release();
}

void LooseFields::release() {
  for (TilingEntry& held : std::exchange(held_, {})) take_(std::move(held));
}

void LooseFields::finish() {
  lists_.finish();
  release();
}

}  // namespace tilingcalc
