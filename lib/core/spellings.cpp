#include "tilingcalc/core/spellings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <unordered_map>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/text.hpp"

namespace tilingcalc {
namespace {

// The other spellings are folded, and parted by spaces.
struct Spellings {
  std::string_view ours, others;
};

constexpr auto kSpellings = std::to_array<Spellings>({
    {"soc", "chip chipname chiptype socname soctype socversion shortsocversion nputype 芯片 芯片型号"},
    {"compiled_json", "compileinfo"},
    {"k", "kvalue"},
    {"batch", "b batchsize batches batchcount"},
    {"groups", "groupnum numgroups groupcount experts numexperts expertnum"},
    {"dtype", "datatype elemtype elementtype precision indtype inputdtype dtypein intype inputtype abdtype 数据类型"},
    {"trans_a", "ta transposea"},
    {"trans_b", "tb transposeb"},
    {"cores", "corenum numcores corecount maxcores aicnum"},
    {"usedCoreNum", "usecorenum"},
    {"M", "mvalue"},
    {"N", "nvalue"},
    {"singleCoreM", "singlem"},
    {"singleCoreN", "singlen"},
    {"singleCoreK", "singlek"},
    {"block_dim", "numblocks dynblockdim"},
    {"tiling_key", "dyntilingkey"},
    {"workspace_sizes", "workspaces"},
    {"tiling_data", "tiling dyntilingdata bintilingdata"},
    // These are the keys of an op description and of its tensors.
    {"input_desc", "inputs input inputdescs inputsdesc"},
    {"output_desc", "outputs output outputdescs outputsdesc"},
    {"attr", "attrs attribute attributes attrdesc"},
    {"shape", "dims storageshape"},
    {"format", "fmt dataformat storageformat tensorformat"},
    {"ori_shape", "originshape originalshape"},
    {"ori_format", "originformat originalformat"},
});

// A key such as dtype_b is a property and an operand. Each word has its spellings, and either may come first.
constexpr auto kPropertyWords = std::to_array<Spellings>({{"dtype", "dtype type datatype elemtype precision 数据类型"},
                                                          {"format", "format fmt"},
                                                          {"pos", "pos position"},
                                                          {"trans", "trans transpose transposed adj"},
                                                          {"batch", "batch"}});
constexpr auto kOperandWords = std::to_array<Spellings>({{"a", "a x x1 lhs left act activation"},
                                                         {"b", "b w x2 rhs right weight"},
                                                         {"c", "c y out output"},
                                                         {"bias", "bias"}});
// These may stand around the name of a switch, as in hasBias and trans_a_flag.
constexpr std::array<std::string_view, 5> kSwitchPrefixes{"is", "has", "with", "use", "enable"};
constexpr std::string_view kSwitchSuffix = "flag";

// Each is one slip from a name of ours, and is far more often meant as it stands.
constexpr std::array<std::string_view, 6> kEverydayWords{"model", "step", "steps", "base", "batchc", "l2size"};

using SpellingTable = std::unordered_map<std::string, std::string_view>;

void add_key_spelling(SpellingTable& table, const std::string& other, Key key) {
  table.emplace(other, name_of(key));
  if (info_of(key).kind != KeyKind::flag) return;
  table.emplace(other + std::string(kSwitchSuffix), name_of(key));
  for (const std::string_view prefix : kSwitchPrefixes) table.emplace(std::string(prefix) + other, name_of(key));
}

SpellingTable make_spelling_table() {
  SpellingTable table;
  for (const auto& [ours, others] : kSpellings) {
    for (const std::string_view other : split(others, ' ')) table.emplace(other, ours);
  }
  for (const Key key : kKeys) add_key_spelling(table, fold(name_of(key)), key);
  for (const Spellings& property : kPropertyWords) {
    for (const Spellings& operand : kOperandWords) {
      const std::optional<Key> key = find_key(std::string(property.ours).append(operand.ours));
      if (!key) continue;
      for (const std::string_view first : split(property.others, ' ')) {
        for (const std::string_view second : split(operand.others, ' ')) {
          add_key_spelling(table, std::string(first).append(second), *key);
          add_key_spelling(table, std::string(second).append(first), *key);
        }
      }
    }
  }
  return table;
}

// Both names are folded. People seldom miss the first letter, and many short words are one letter apart.
bool is_slip_of(std::string_view written, std::string_view meant) {
  constexpr size_t kShortest = 4, kLongEnoughForTwo = 10;
  if (written.size() < kShortest - 1 || written.size() > meant.size() + 2) return false;
  const bool is_likely =
      std::ranges::is_permutation(written, meant) || (written.size() >= kShortest && written[0] == meant[0]);
  return is_likely && edit_distance(written, meant) <= (written.size() < kLongEnoughForTwo ? 1 : 2);
}

}  // namespace

std::string_view own_spelling(std::string_view name) {
  static const SpellingTable table = make_spelling_table();
  std::string folded = fold(name);
  // A header may have its operand in brackets, as in "dtype (A)".
  for (const std::string_view bracket : {"(", ")", "[", "]", "（", "）"}) {
    if (const size_t at = folded.find(bracket); at != std::string::npos) folded.erase(at, bracket.size());
  }
  const auto found = table.find(folded);
  return found != table.end() && !same_name(name, found->second) ? found->second : "";
}

std::optional<Key> key_meant_by(std::string_view name) {
  const std::optional<Key> key = find_key(name);
  return key ? key : key_spelt(own_spelling(name));
}

std::vector<std::string> misspelt_names(std::string_view name, std::span<const std::string> names) {
  const std::string written = fold(name);
  std::vector<std::string> meant;
  if (std::ranges::count(kEverydayWords, written) != 0) return meant;
  const auto is_close = [&](std::string_view other) { return is_slip_of(written, other); };
  for (const std::string& ours : names) {
    const auto* row = std::ranges::find(kSpellings, ours, &Spellings::ours);
    // A short spelling of someone else's, such as `chip`, is close to too many words.
    const bool may_be_other = row != kSpellings.end() && written.size() > 6;
    if (is_close(fold(ours)) || (may_be_other && std::ranges::any_of(split(row->others, ' '), is_close)))
      meant.push_back(ours);
  }
  return meant;
}

void refuse_misspelling(std::string_view name, std::span<const std::string> meant, std::string_view place) {
  if (meant.empty()) return;
  throw InputError(
      place, fmt::format("{} is close to {}; correct it or, if it is something else, give it a name that differs more",
                         in_quotes(name), join_or(meant)));
}

}  // namespace tilingcalc
