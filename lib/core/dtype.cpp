#include "tilingcalc/core/dtype.hpp"

#include <array>
#include <string>
#include <vector>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/text.hpp"

namespace tilingcalc {
namespace {

struct DtypeInfo {
  std::string_view name;
  int bits = 0;
  std::string_view spellings;
};

#define X(name, number, bits, spellings) Dtype::name,
constexpr std::array kAll{TILINGCALC_DTYPES(X)};
#undef X

constexpr auto kByNumber = [] {
  std::array<DtypeInfo, 64> table{};
#define X(name, number, bits, spellings) table[number] = {#name, bits, spellings};
  TILINGCALC_DTYPES(X)
#undef X
  table[static_cast<size_t>(Dtype::boolean)] = {"bool", 8, "boolean"};
  return table;
}();

const DtypeInfo& info(Dtype dtype) { return kByNumber[static_cast<size_t>(dtype)]; }

}  // namespace

std::span<const Dtype> all_dtypes() { return kAll; }
std::string_view name_of(Dtype dtype) { return info(dtype).name; }
int bits_of(Dtype dtype) { return info(dtype).bits; }

Dtype parse_dtype(std::string_view text) {
  // A long table pays for this on every row, and mostly has our own spelling.
  for (const Dtype dtype : kAll) {
    if (text == name_of(dtype)) return dtype;
  }
  text = trim(text);
  std::string_view name = text;
  for (const std::string_view prefix : {"dt_", "acl_", "torch.", "np.", "ge::dt_"}) name = without_prefix(name, prefix);
  if (name.ends_with("_t")) name.remove_suffix(2);
  for (const Dtype dtype : kAll) {
    if (same_name(name, name_of(dtype)) || is_among(name, split(info(dtype).spellings, ' '))) return dtype;
  }

  // A name such as fp8 says only how wide a float is.
  std::vector<std::string> names;
  const std::string folded = fold(name);
  const bool is_microscaled = folded.starts_with("mx");
  for (const Dtype dtype : std::span(kAll).first(11)) {
    const std::string width = std::to_string(bits_of(dtype));
    const bool fits = without_prefix(folded, "mx").starts_with("fp" + width) || folded == "float" + width;
    if (fits && name_of(dtype).starts_with("float" + width + "_") && (is_microscaled || folded.ends_with(width)))
      names.emplace_back(name_of(dtype));
  }
  if (!names.empty())
    throw InputError(in_quotes(text) + " is ambiguous: use " + join_or(names) + (is_microscaled ? ", with --mx" : ""));
  for (const Dtype dtype : std::span(kAll).first(11)) names.emplace_back(name_of(dtype));
  throw InputError(unknown_name("dtype", text, names));
}

std::optional<Dtype> dtype_numbered(int64_t number) {
  if (number < 0 || number >= std::ssize(kByNumber) || kByNumber[number].bits == 0) return std::nullopt;
  return static_cast<Dtype>(number);
}

}  // namespace tilingcalc
