// The one table of severities. Every finding is one of these faults and takes its id and severity from its row, so it
// is the same from every command. An error gives a wrong C, a failed launch or a hang. A warning runs right.
// Several faults may share an id, when a rule has a harmless corner. docs/rules.md gives the evidence.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "tilingcalc/core/finding.hpp"

namespace tilingcalc {

// X(enumerator, id, severity)
// clang-format off
#define TILINGCALC_FAULTS(X)                                   \
  /* The input and the request. */                             \
  X(input,                      "input",              error)   \
  X(request,                    "request",            error)   \
  X(request_by_documents,       "request",            warning) \
  /* How a tiling cuts the problem. */                         \
  X(range,                      "range",              error)   \
  X(echo,                       "echo",               error)   \
  X(cores,                      "cores",              error)   \
  X(pin,                        "pin",                error)   \
  X(grid,                       "grid",               warning) \
  X(split_k,                    "split-k",            warning) \
  X(split_k_bias,               "split-k",            error)   \
  X(split_k_quant,              "split-k-quant",      error)   \
  X(nz_align,                   "nz-align",           error)   \
  X(nz_align_between_rows,      "nz-align",           warning) \
  X(int4_even,                  "int4-even",          error)   \
  X(nd_align_cut,               "nd-align-cut",       error)   \
  /* Base blocks and windows. */                               \
  X(base_align,                 "base-align",         error)   \
  X(base_align_float32,         "base-align",         warning) \
  X(inner_align,                "inner-align",        error)   \
  X(inner_align_copied_singly,  "inner-align",        warning) \
  X(fp32_k8,                    "fp32-k8",            warning) \
  X(window,                     "window",             error)   \
  X(mmad,                       "mmad",               error)   \
  X(depth,                      "depth",              error)   \
  X(depth_unused,               "depth",              warning) \
  X(step_mn,                    "step-mn",            error)   \
  X(k_steps,                    "k-steps",            error)   \
  X(k_loops,                    "k-loops",            warning) \
  X(k_loops_tail,               "k-loops-tail",       warning) \
  X(nbuf_tail,                  "nbuf-tail",          warning) \
  X(int8_step_n,                "int8-step-n",        error)   \
  X(bias16,                     "bias16",             warning) \
  /* Buffers. */                                               \
  X(l0a,                        "l0a",                error)   \
  X(l0a_left_single,            "l0a",                warning) \
  X(l0b,                        "l0b",                error)   \
  X(l0b_left_single,            "l0b",                warning) \
  X(l0c,                        "l0c",                error)   \
  X(outer_l0,                   "outer-l0",           error)   \
  X(outer_empty_copy,           "outer-empty-copy",   warning) \
  X(bias_table,                 "bias-table",         error)   \
  X(l1,                         "l1",                 error)   \
  X(l1_reserved,                "l1",                 warning) \
  X(l1_unallocated,             "l1",                 warning) \
  X(l1_outer_bias,              "l1-outer-bias",      error)   \
  X(l1_top,                     "l1-top",             warning) \
  X(l1_scales,                  "l1-scales",          warning) \
  X(gemv_l1,                    "gemv-l1",            error)   \
  X(gemv16_l1,                  "gemv16-l1",          warning) \
  X(ub,                         "ub",                 error)   \
  X(ub_trans,                   "ub-trans",           error)   \
  X(ub_trans_unused,            "ub-trans",           warning) \
  X(vector_ub,                  "vector-ub",          error)   \
  /* MX. */                                                    \
  X(mx_l0c,                     "mx-l0c",             error)   \
  X(mx_split_k,                 "mx-split-k",         error)   \
  X(mx_factor,                  "mx-factor",          error)   \
  X(mx_factor_by_luck,          "mx-factor",          warning) \
  X(mx_norm_scale,              "mx-norm-scale",      error)   \
  /* IterateBatch. */                                          \
  X(batch_num,                  "batch-num",          error)   \
  X(batch_l1,                   "batch-l1",           error)   \
  X(batch_cut,                  "batch-cut",          error)   \
  X(batch_int8_k,               "batch-int8-k",       error)   \
  X(batch_bias,                 "batch-bias",         warning) \
  X(batch_stride,               "batch-stride",       error)   \
  /* A chip whose operands pass through UB. */                 \
  X(c32_rows,                   "310p-c32",           error)   \
  X(c16_rows,                   "310p-c16",           error)   \
  X(c8_rows,                    "310p-c8",            error)   \
  X(int8_b_squares,             "310p-int8-b",        error)   \
  X(local_workspace,            "310p-ub",            error)   \
  /* The replay. */                                            \
  X(replay,                     "replay",             error)   \
  /* The launch. */                                            \
  X(block_dim,                  "block-dim",          error)   \
  X(block_dim_beyond_cores,     "block-dim",          warning) \
  X(data_size,                  "data-size",          error)   \
  X(system_workspace,           "system-workspace",   error)   \
  X(system_workspace_cube_only, "system-workspace",   warning) \
  X(tiling_key,                 "tiling-key",         error)   \
  /* An operator's own code. */                                \
  X(get_tiling_ignored,         "get-tiling-ignored", error)   \
  X(get_tiling_done_without,    "get-tiling-ignored", warning) \
  X(tiling_api,                 "tiling-api",         warning) \
  X(attr_type,                  "attr-type",          warning) \
  X(op_undefined,               "op-undefined",       error)   \
  X(op_unsupported,             "op-unsupported",     error)   \
  X(field_width,                "field-width",        error)   \
  X(closed_library,             "closed-library",     error)   \
  X(workspace_size,             "workspace-size",     error)   \
  X(op_failed,                  "op-failed",          error)   \
  X(op_crashed,                 "op-crashed",         error)   \
  X(op_timeout,                 "op-timeout",         error)
// clang-format on

enum class Fault : uint8_t {
#define TILINGCALC_FAULT(enumerator, id, severity) enumerator,
  TILINGCALC_FAULTS(TILINGCALC_FAULT)
#undef TILINGCALC_FAULT
};

struct FaultInfo {
  std::string_view id;
  Severity severity;
};

inline constexpr std::array kFaults{
#define TILINGCALC_FAULT(enumerator, id, severity) FaultInfo{id, Severity::severity},
    TILINGCALC_FAULTS(TILINGCALC_FAULT)
#undef TILINGCALC_FAULT
};

constexpr std::string_view id_of(Fault fault) { return kFaults[static_cast<size_t>(fault)].id; }
constexpr Severity severity_of(Fault fault) { return kFaults[static_cast<size_t>(fault)].severity; }

inline Finding finding_of(Fault fault, std::string message) {
  return {std::string(id_of(fault)), severity_of(fault), std::move(message)};
}

}  // namespace tilingcalc
