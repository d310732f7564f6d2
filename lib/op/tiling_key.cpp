#include "tilingcalc/op/tiling_key.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "tilingcalc/matmul/problem/footprint.hpp"
#include "tilingcalc/matmul/problem/grid.hpp"

namespace tilingcalc {
namespace {

// The codes of the dtype fields. Those of C and bias swap the first two, so that the default is 0 for all.
constexpr std::array kDtypeCodes{Dtype::float16,  Dtype::float32,     Dtype::bfloat16,      Dtype::int8,
                                 Dtype::int4,     Dtype::int32,       Dtype::float8_e4m3fn, Dtype::float8_e5m2,
                                 Dtype::hifloat8, Dtype::float4_e2m1, Dtype::float4_e1m2};

constexpr std::string_view kUnknownCode = "other", kBatchLoop = "batch loop";

uint64_t swap_first_two(uint64_t code) { return code < 2 ? 1 - code : code; }
uint64_t input_code(Dtype dtype) { return std::ranges::find(kDtypeCodes, dtype) - kDtypeCodes.begin(); }
uint64_t output_code(Dtype dtype) { return swap_first_two(input_code(dtype)); }
std::string_view input_name(uint64_t code) {
  return code < kDtypeCodes.size() ? name_of(kDtypeCodes[code]) : kUnknownCode;
}
std::string_view output_name(uint64_t code) { return input_name(swap_first_two(code)); }

template <typename Enum>
std::string_view choice_name(uint64_t code) {
  return code < choices_of(Enum{}).values.size() ? name_of(static_cast<Enum>(code)) : kUnknownCode;
}

struct KeyField {
  int bits;
  std::string_view label;
  // The request key that it shows, if there is one.
  std::optional<Key> key;
  uint64_t (*code)(const Problem&, const Tiling&);
  // Null for a switch, which its label describes.
  std::string_view (*name)(uint64_t) = nullptr;
};

#define CODE(expression) \
  [](const Problem& p, [[maybe_unused]] const Tiling& t) { return static_cast<uint64_t>(expression); }

// From the lowest bit up.
constexpr std::array kKeyFields{
    KeyField{1, "Norm", Key::kernel_template, CODE(p.kernel_template)},
    KeyField{1, "mix", Key::mode, CODE(p.mode)},
    KeyField{1, "A transposed", Key::trans_a, CODE(p.input[Side::a].transposed)},
    KeyField{1, "B transposed", Key::trans_b, CODE(p.input[Side::b].transposed)},
    KeyField{1, "bias", Key::bias, CODE(p.bias.on || p.vector.bias)},
    KeyField{1, "split-K", Key::split_k, CODE(splits_k(p, t))},
    KeyField{1, "deterministic", Key::deterministic, CODE(p.deterministic&& splits_k(p, t))},
    KeyField{1, "cyclic", Key::distribution, CODE(p.distribution)},
    KeyField{1, kBatchLoop, std::nullopt, CODE(p.is_batched() && batch_num_of(p, t) == 0)},
    KeyField{1, "HF32", Key::hf32, CODE(p.hf32)},
    KeyField{1, "MX", Key::mx, CODE(p.mx)},
    KeyField{1, "sparse", Key::sparse, CODE(p.sparse)},
    KeyField{2, "dequant ", Key::dequant, CODE(p.dequant), choice_name<Dequant>},
    KeyField{2, "schedule ", Key::schedule, CODE(p.schedule), choice_name<Schedule>},
    KeyField{4, "A ", Key::dtype_a,
             CODE(input_code(p.weight_only ? p.weight_only->activation : p.input[Side::a].dtype)), input_name},
    KeyField{4, "B ", Key::dtype_b, CODE(input_code(p.weight_only ? p.weight_only->weight : p.input[Side::b].dtype)),
             input_name},
    KeyField{4, "C ", Key::dtype_c, CODE(output_code(p.output_dtype())), output_name},
    KeyField{3, "bias ", Key::dtype_bias,
             CODE(p.bias.on || p.vector.bias ? std::min<uint64_t>(output_code(p.bias.dtype), 7) : 0), output_name},
    KeyField{3, "A ", Key::format_a, CODE(p.input[Side::a].format), choice_name<Format>},
    KeyField{3, "B ", Key::format_b, CODE(p.weight_only ? p.weight_only->weight_format : p.input[Side::b].format),
             choice_name<Format>},
    KeyField{3, "C ", Key::format_c, CODE(p.c.format), choice_name<Format>},
    KeyField{2, "A in ", Key::pos_a, CODE(p.input[Side::a].position), choice_name<Position>},
    KeyField{2, "B in ", Key::pos_b, CODE(p.input[Side::b].position), choice_name<Position>},
    KeyField{2, "bias in ", Key::pos_bias, CODE(p.bias.on ? p.bias.position : Position::gm), choice_name<Position>},
    KeyField{3, "C in ", Key::pos_c, CODE(p.c.position), choice_name<Position>},
    KeyField{1, "intrinsicsCheck", std::nullopt, CODE(has_long_rows(p))},
    KeyField{1, "IterateBatch", std::nullopt, CODE(batch_num_of(p, t) != 0)},
    KeyField{1, "grouped", std::nullopt, CODE(p.is_grouped())},
    KeyField{1, "per token", Key::per_token, CODE(p.vector.per_token)},
};

#undef CODE

uint64_t mask_of(const KeyField& field) { return (uint64_t{1} << field.bits) - 1; }

}  // namespace

uint64_t tiling_key_for(const Problem& problem, const Tiling& tiling) {
  uint64_t key = 0;
  int shift = 0;
  for (const KeyField& field : kKeyFields) {
    key |= (field.code(problem, tiling) & mask_of(field)) << shift;
    shift += field.bits;
  }
  return key;
}

std::string describe_tiling_key(uint64_t key) {
  std::string text = (key & 1) == 0 ? "MDL" : "Norm";
  text += (key & 2) == 0 ? " + cube" : " + mix";
  key >>= 2;
  for (const KeyField& field : std::span(kKeyFields).subspan(2)) {
    const uint64_t code = key & mask_of(field);
    key >>= field.bits;
    if (code != 0) text.append(" + ").append(field.label).append(field.name != nullptr ? field.name(code) : "");
  }
  return text;
}

Request request_in_tiling_key(uint64_t key) {
  Request request;
  for (const KeyField& field : kKeyFields) {
    const uint64_t code = key & mask_of(field);
    key >>= field.bits;
    if (field.label == kBatchLoop && code != 0) request.set(Key::iterate_batch, false);
    const bool is_input_type = field.key == Key::dtype_a || field.key == Key::dtype_b;
    if (!field.key || (code == 0 && !is_input_type)) continue;
    if (field.name == nullptr) {
      request.set(*field.key, code);
    } else if (field.name(code) != kUnknownCode) {
      request.parse(*field.key, field.name(code));
    }
  }
  // These bits tell a weight-only layer's MSD kernel from the one that expands. Nobody asked for them.
  if (is_weight_only(request.get(Key::dtype_a, Dtype::float16), request.get(Key::dtype_b, Dtype::float16)) &&
      request.get(Key::dequant, Dequant::none) == Dequant::vector)
    request.unset(Key::dequant).unset(Key::split_k).unset(Key::deterministic);
  return request;
}

}  // namespace tilingcalc
