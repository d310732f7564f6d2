#include "tilingcalc/commands/unused_flags.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/commands/output.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/input/requests/sweep_axes.hpp"
#include "tilingcalc/op/matmul_description.hpp"

namespace tilingcalc {
namespace {

// Each key means something only while its switch is on.
constexpr auto kNeededSwitches = std::to_array<std::pair<Key, Key>>({{Key::dtype_bias, Key::bias},
                                                                     {Key::pos_bias, Key::bias},
                                                                     {Key::deterministic, Key::split_k},
                                                                     {Key::pos_scale_a, Key::mx},
                                                                     {Key::pos_scale_b, Key::mx},
                                                                     {Key::format_scale_a, Key::mx},
                                                                     {Key::format_scale_b, Key::mx},
                                                                     {Key::trans_scale_a, Key::mx},
                                                                     {Key::trans_scale_b, Key::mx}});

}  // namespace

void warn_unused(std::string_view flag, std::string_view reason) {
  print_diagnostic(fmt::format("warning: {} was not used: {}", flag, reason));
}

bool FlagWatch::reaches(const Request& own, Key key) const try {
  const auto is_open = [&](Key side) { return !gives(own, side) && !flags_.has(side); };
  for (const auto& [shorthand, a, b] : kShorthands) {
    if (key == shorthand) return is_open(a) || is_open(b);
  }
  if (gives(own, key)) return false;
  return key != Key::platform || !targets_.of(Request(own).fill_from(flags_))->ignores_platform;
} catch (const InputError&) {
  // The row's own chip is unknown, which the row reports.
  return false;
}

void FlagWatch::note_row(const Request& own) {
  has_rows_ = true;
  for (const Key key : kKeys) {
    if (flags_.has(key) && !reached_[key]) reached_[key] = reaches(own, key);
  }
}

void FlagWatch::note_dump(const Case& entry) {
  // A dump that cannot be read says so itself.
  has_dump_ = has_dump_ || entry.offset || !entry.error.empty();
}

void FlagWatch::note_result(const Record& record) {
  if (record.status == Status::invalid) return;
  has_results_ = true;
  has_matmul_ = has_matmul_ || record.resolved || record.tiling || record.status != Status::ok ||
                record.extras.has(extra::kTilings);
  has_cube_mode_ = has_cube_mode_ || record.request.get(Key::mode, Mode::cube) == Mode::cube;
  for (const auto& [key, needed] : kNeededSwitches) {
    if (!flags_.has(key) || met_its_switch_[key]) continue;
    // A user's operator may ask its context whether to be deterministic.
    met_its_switch_[key] = record.request.get<bool>(needed) || (key == Key::deterministic && record.op != kMatmulType);
  }
}

std::string FlagWatch::reason_against(Key key) const {
  if (!reached_[key]) {
    const auto* shorthand = std::ranges::find(kShorthands, key, &Shorthand::key);
    if (shorthand != kShorthands.end() && flags_.has(shorthand->a) && flags_.has(shorthand->b))
      return fmt::format("{} and {} override it", flag_of(shorthand->a), flag_of(shorthand->b));
    return key == Key::platform ? "the input names another chip"
                                : "flags only fill in what the input leaves open, and it settles this one";
  }
  if (!has_results_) return "";
  if (key == Key::mode && flags_.get<Mode>(key) == Mode::cube && !has_cube_mode_) return kUbMeansMix;
  const auto* need = std::ranges::find(kNeededSwitches, key, &std::pair<Key, Key>::first);
  if (need != kNeededSwitches.end()) return met_its_switch_[key] ? "" : "it goes with " + flag_of(need->second);
  return has_matmul_ || info_of(key).group < KeyGroup::kernel ? "" : "the operator did not call GetTiling";
}

void FlagWatch::warn() const {
  if (!has_rows_) return;
  for (const Key key : kKeys) {
    if (const std::string reason = flags_.has(key) ? reason_against(key) : ""; !reason.empty())
      warn_unused(flag_of(key), reason);
  }
  if ((offset_.bytes || offset_.all) && !has_dump_) warn_unused("--offset", "the input holds no dump of tiling data");
}

}  // namespace tilingcalc
