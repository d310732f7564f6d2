// The request keys, written once. A key `dtype_a` is the flag --dtype-a, a CSV column and a JSON key; flags, help,
// readers and the echo all come from this table, in this order.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tilingcalc/core/choices.hpp"
#include "tilingcalc/core/side.hpp"

namespace tilingcalc {

// X(enumerator, name, kind, choices or void, help group, help)
// clang-format off
#define TILINGCALC_REQUEST_KEYS(X)                                                                                     \
  X(soc, "soc", text, void, chip, "Chip or family, in any case (default ascend910b); `tilingcalc soc` lists them")     \
  X(platform, "platform", path, void, chip, "A profile file, in place of a built-in chip")                             \
  X(compiled_json, "compiled_json", path, void, chip, "Compiled JSON, a file or inline; it overrides the profile")     \
  X(m, "m", size, void, shape, "Rows of A and C")                                                                      \
  X(n, "n", size, void, shape, "Columns of B and C")                                                                   \
  X(k, "k", size, void, shape, "Columns of A and rows of B")                                                           \
  X(org_m, "org_m", size, void, shape, "M of the stored matrices, when only a part is computed")                       \
  X(org_n, "org_n", size, void, shape, "N of the stored matrices")                                                     \
  X(org_ka, "org_ka", size, void, shape, "K of the stored A")                                                          \
  X(org_kb, "org_kb", size, void, shape, "K of the stored B")                                                          \
  X(batch, "batch", size, void, shape, "Matrices in both A and B (default 1)")                                         \
  X(batch_a, "batch_a", size, void, shape, "Matrices in A")                                                            \
  X(batch_b, "batch_b", size, void, shape, "Matrices in B")                                                            \
  X(groups, "groups", size, void, shape, "Weights of a grouped matmul; m is then the rows of all groups")              \
  X(group_rows, "group_rows", counts, void, shape, "Rows of each group, as in 3+0+5 (default: routed at random)")      \
  X(dtype, "dtype", dtype, void, operands, "Type of both A and B (default float16)")                                   \
  X(dtype_a, "dtype_a", dtype, void, operands, "Type of A")                                                            \
  X(dtype_b, "dtype_b", dtype, void, operands, "Type of B")                                                            \
  X(dtype_c, "dtype_c", dtype, void, operands, "Type of C (default float32, or int32 for integer inputs)")             \
  X(dtype_bias, "dtype_bias", dtype, void, operands, "Type of the bias (same default)")                                \
  X(format_a, "format_a", choice, Format, operands, "ND, NZ, VECTOR (GEMV) or COLUMN_MAJOR")                           \
  X(format_b, "format_b", choice, Format, operands, "ND, NZ or COLUMN_MAJOR")                                          \
  X(format_c, "format_c", choice, Format, operands, "ND, NZ, ND_ALIGN or COLUMN_MAJOR")                                \
  X(pos_a, "pos_a", choice, Position, operands, "GM, VECOUT or TSCM")                                                  \
  X(pos_b, "pos_b", choice, Position, operands, "GM, VECOUT or TSCM")                                                  \
  X(pos_c, "pos_c", choice, Position, operands, "GM, VECIN or CO1")                                                    \
  X(pos_bias, "pos_bias", choice, Position, operands, "GM, VECOUT or TSCM")                                            \
  X(trans_a, "trans_a", flag, void, operands, "A is stored [K,M]")                                                     \
  X(trans_b, "trans_b", flag, void, operands, "B is stored [N,K]")                                                     \
  X(bias, "bias", flag, void, operands, "Add a bias of N elements")                                                    \
  X(hf32, "hf32", flag, void, kernel, "Multiply float32 inputs as HF32")                                               \
  X(mx, "mx", flag, void, kernel, "Microscaled fp8 or fp4 inputs")                                                     \
  X(sparse, "sparse", flag, void, kernel, "B is 4:2 sparse")                                                           \
  X(split_k, "split_k", flag, void, kernel, "Allow K to be split across cores")                                        \
  X(deterministic, "deterministic", flag, void, kernel, "Reduce a split K through workspace, not by atomic adds")      \
  X(dequant, "dequant", choice, Dequant, kernel, "none, scalar, tensor (a scale per column) or vector (by the AIV)")   \
  X(per_token, "per_token", flag, void, kernel, "A scale for each row too, which implies dequant vector")              \
  X(antiquant_group, "antiquant_group", size, void, kernel, "Weight-only: elements of K that share a scale")           \
  X(traverse, "traverse", choice, Traverse, kernel, "free, or the axis to move along first: m or n")                   \
  X(cores, "cores", size, void, kernel, "The most cores to use (default all; vector cores in mix mode)")               \
  X(mode, "mode", choice, Mode, kernel, "cube or mix")                                                                 \
  X(distribution, "distribution", choice, Distribution, kernel, "static (a block per core) or cyclic (many blocks)")   \
  X(nd2nz, "nd2nz", flag, void, kernel, "The kernel first turns misaligned ND inputs into NZ (default with cyclic)")   \
  X(kernel_template, "template", choice, Template, kernel, "mdl or norm (the default for a batch)")                    \
  X(schedule, "schedule", choice, Schedule, kernel, "inner, outer or nbuffer33")                                       \
  X(l2, "l2", choice, L2State, kernel, "cold (inputs come from memory) or warm (from L2; default for a batch of Bs)")  \
  X(single_m, "single_m", size, void, limits, "Pin singleCoreM")                                                       \
  X(single_n, "single_n", size, void, limits, "Pin singleCoreN")                                                       \
  X(single_k, "single_k", size, void, limits, "Pin singleCoreK")                                                       \
  X(base_m, "base_m", size, void, limits, "Pin baseM")                                                                 \
  X(base_n, "base_n", size, void, limits, "Pin baseN")                                                                 \
  X(base_k, "base_k", size, void, limits, "Pin baseK")                                                                 \
  X(align_m, "align_m", size, void, limits, "Cut M between cores at multiples of this")                                \
  X(align_n, "align_n", size, void, limits, "Cut N between cores at multiples of this")                                \
  X(align_k, "align_k", size, void, limits, "Cut K between cores at multiples of this")                                \
  X(l1_size, "l1_size", bytes, void, limits, "Bytes of L1 to use; cube mode may ask for the reserved ones")            \
  X(l0c_size, "l0c_size", bytes, void, limits, "Bytes of L0C to use")                                                  \
  X(ub_size, "ub_size", bytes, void, limits, "Bytes of UB to use")                                                     \
  X(bt_size, "bt_size", bytes, void, limits, "Bytes of the bias table to use")                                         \
  X(used_cores, "used_cores", size, void, rare, "Pin usedCoreNum")                                                     \
  X(min_single_m, "min_single_m", size, void, rare, "Least singleCoreM")                                               \
  X(min_single_n, "min_single_n", size, void, rare, "Least singleCoreN")                                               \
  X(min_single_k, "min_single_k", size, void, rare, "Least singleCoreK")                                               \
  X(max_single_m, "max_single_m", size, void, rare, "Largest singleCoreM")                                             \
  X(max_single_n, "max_single_n", size, void, rare, "Largest singleCoreN")                                             \
  X(max_single_k, "max_single_k", size, void, rare, "Largest singleCoreK")                                             \
  X(min_base_m, "min_base_m", size, void, rare, "Least baseM")                                                         \
  X(min_base_n, "min_base_n", size, void, rare, "Least baseN")                                                         \
  X(min_base_k, "min_base_k", size, void, rare, "Least baseK")                                                         \
  X(max_base_m, "max_base_m", size, void, rare, "Largest baseM")                                                       \
  X(max_base_n, "max_base_n", size, void, rare, "Largest baseN")                                                       \
  X(max_base_k, "max_base_k", size, void, rare, "Largest baseK")                                                       \
  X(batch_layout, "batch_layout", choice, BatchLayout, rare, "none, normal, bsngd, sbngd or bngs1s2")                  \
  X(layout_a, "layout_a", layout, void, rare, "A's batch layout as BxSxNxGxD")                                         \
  X(layout_b, "layout_b", layout, void, rare, "B's batch layout as BxSxNxGxD")                                         \
  X(layout_c, "layout_c", layout, void, rare, "C's batch layout as BxS1xNxGxS2")                                       \
  X(batch_num, "batch_num", size, void, rare, "Matrices that one IterateBatch call computes")                          \
  X(iterate_batch, "iterate_batch", flag, void, rare, "The kernel calls IterateBatch, so BatchNum 0 is an error")      \
  X(pos_scale_a, "pos_scale_a", choice, Position, rare, "Where A's MX scales are: GM, VECOUT or TSCM")                 \
  X(pos_scale_b, "pos_scale_b", choice, Position, rare, "Where B's MX scales are")                                     \
  X(format_scale_a, "format_scale_a", choice, Format, rare, "Format of A's MX scales: ND, NZ or VECTOR")               \
  X(format_scale_b, "format_scale_b", choice, Format, rare, "Format of B's MX scales: ND or NZ")                       \
  X(trans_scale_a, "trans_scale_a", flag, void, rare, "A's MX scales are transposed")                                  \
  X(trans_scale_b, "trans_scale_b", flag, void, rare, "B's MX scales are transposed (the default)")
// clang-format on

enum class Key : uint8_t {
#define X(enumerator, ...) enumerator,
  TILINGCALC_REQUEST_KEYS(X)
#undef X
};

#define X(enumerator, ...) Key::enumerator,
inline constexpr std::array kKeys{TILINGCALC_REQUEST_KEYS(X)};
#undef X

enum class KeyKind : uint8_t { size, bytes, flag, dtype, choice, layout, text, path, counts };

enum class KeyGroup : uint8_t { chip, shape, operands, kernel, limits, rare };

constexpr std::string_view title_of(KeyGroup group) {
  return std::array{
      "Chip", "Shape", "Operands", "Kernel", "Pins and limits", "Rarer settings"}[static_cast<size_t>(group)];
}

struct KeyInfo {
  std::string_view name;
  KeyKind kind;
  const Choices& (*choices)();  // for KeyKind::choice
  KeyGroup group;
  std::string_view help;
};

const KeyInfo& info_of(Key key);
inline std::string_view name_of(Key key) { return info_of(key).name; }
// "--dtype-a".
std::string flag_of(Key key);
// In any letter case, with `-`, `_` or spaces, with or without "request.".
std::optional<Key> find_key(std::string_view name);
// By its own spelling alone, which tells the pin `base_m` from the field `baseM`.
std::optional<Key> key_spelt(std::string_view name);
std::vector<std::string> key_names();

// A count of elements or of bytes.
inline bool is_number(Key key) { return info_of(key).kind == KeyKind::size || info_of(key).kind == KeyKind::bytes; }

// The three that every request needs.
inline constexpr std::array kShapeKeys{Key::m, Key::n, Key::k};
constexpr bool is_shape(Key key) { return key == Key::m || key == Key::n || key == Key::k; }

// A key that sets the same value for A and for B.
struct Shorthand {
  Key key, a, b;
};
inline constexpr std::array kShorthands{Shorthand{Key::dtype, Key::dtype_a, Key::dtype_b},
                                        Shorthand{Key::batch, Key::batch_a, Key::batch_b}};
// The key under which a result has this one's value: A's, for a shorthand.
Key echoed_as(Key key);

// Results leave out paths, and the shorthands `batch` and `dtype`.
bool is_echoed(Key key);

// The keys that mirror each other.
struct SideKeys {
  Key dtype, format, position, transposed, batch, org, org_k, layout, scale_position, scale_format, scale_transposed;
};
inline constexpr SidePair<SideKeys> kSideKeys{{{
    {Key::dtype_a, Key::format_a, Key::pos_a, Key::trans_a, Key::batch_a, Key::org_m, Key::org_ka, Key::layout_a,
     Key::pos_scale_a, Key::format_scale_a, Key::trans_scale_a},
    {Key::dtype_b, Key::format_b, Key::pos_b, Key::trans_b, Key::batch_b, Key::org_n, Key::org_kb, Key::layout_b,
     Key::pos_scale_b, Key::format_scale_b, Key::trans_scale_b},
}}};

struct AxisKeys {
  Key size, single, min_single, max_single, align, base, min_base, max_base;
};
inline constexpr PerAxis<AxisKeys> kAxisKeys{{{
    {Key::m, Key::single_m, Key::min_single_m, Key::max_single_m, Key::align_m, Key::base_m, Key::min_base_m,
     Key::max_base_m},
    {Key::n, Key::single_n, Key::min_single_n, Key::max_single_n, Key::align_n, Key::base_n, Key::min_base_n,
     Key::max_base_n},
    {Key::k, Key::single_k, Key::min_single_k, Key::max_single_k, Key::align_k, Key::base_k, Key::min_base_k,
     Key::max_base_k},
}}};

}  // namespace tilingcalc
