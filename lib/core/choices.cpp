#include "tilingcalc/core/choices.hpp"

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/estimate.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/status.hpp"
#include "tilingcalc/core/text.hpp"

namespace tilingcalc {

#define DEFINE_CHOICES(Enum, noun, ...)                \
  const Choices& choices_of(Enum) {                    \
    static constexpr Choice kValues[] = {__VA_ARGS__}; \
    static constexpr Choices kChoices{noun, kValues};  \
    return kChoices;                                   \
  }

DEFINE_CHOICES(Format, "format", {"ND", {"FORMAT_ND", "ROW_MAJOR"}}, {"NZ", {"FRACTAL_NZ", "FORMAT_FRACTAL_NZ"}},
               {"ND_ALIGN"}, {"VECTOR", {"GEMV"}}, {"COLUMN_MAJOR"}, {"ZN"}, {"ZZ"}, {"NN"}, {"SCALAR"})
DEFINE_CHOICES(Position, "position", {"GM"}, {"VECOUT"}, {"TSCM"}, {"VECIN"}, {"CO1"}, {"VECCALC", {"LCM", "UB"}},
               {"A1"}, {"A2"}, {"B1"}, {"B2"}, {"C1"}, {"C2"}, {"CO2"}, {"SPM", {"SHM"}})
DEFINE_CHOICES(Dequant, "dequantisation", {"none", {"off"}}, {"scalar"}, {"tensor"}, {"vector"})
DEFINE_CHOICES(Traverse, "traversal", {"free", {"NOSET"}}, {"m", {"FIRSTM"}}, {"n", {"FIRSTN"}})
DEFINE_CHOICES(Mode, "mode", {"cube"}, {"mix"})
DEFINE_CHOICES(Distribution, "distribution", {"static"}, {"cyclic"})
DEFINE_CHOICES(Template, "template", {"mdl"}, {"norm"})
DEFINE_CHOICES(Schedule, "schedule", {"inner", {"INNER_PRODUCT"}}, {"outer", {"OUTER_PRODUCT"}}, {"nbuffer33"})
DEFINE_CHOICES(L2State, "L2 state", {"warm"}, {"cold"})
DEFINE_CHOICES(BatchLayout, "batch layout", {"none"}, {"normal"}, {"bsngd"}, {"sbngd"}, {"bngs1s2"})
DEFINE_CHOICES(Status, "status", {"ok"}, {"failed"}, {"invalid"})
DEFINE_CHOICES(Pipe, "pipe", {"mte2"}, {"mte1"}, {"cube"}, {"fixpipe"}, {"scalar"}, {"vector"})

size_t parse_choice(const Choices& choices, std::string_view text) {
  text = trim(text);
  for (size_t i = 0; i < choices.values.size(); ++i) {
    if (same_name(text, choices.values[i].name) || is_among(text, choices.values[i].other_spellings)) return i;
  }
  throw InputError(unknown_name(choices.noun, text, texts_of(choices.values, &Choice::name)));
}

}  // namespace tilingcalc
