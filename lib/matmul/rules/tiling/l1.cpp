// What must fit L1. The rules here all weigh the same bytes, so a tiling breaks only the one that names the cause.
#include <algorithm>
#include <optional>

#include "tilingcalc/core/arithmetic.hpp"
#include "tilingcalc/matmul/problem/derive.hpp"
#include "tilingcalc/matmul/problem/footprint.hpp"
#include "tilingcalc/matmul/rules/tiling/tests.hpp"

namespace tilingcalc::rule_tests {
namespace {

// What a VECTOR A takes for the rows of its base blocks beyond the first.
int64_t idle_row_bytes(const Problem& p, const Tiling& t) {
  if (p.input[Side::a].format != Format::vector || p.input[Side::a].position == Position::tscm) return 0;
  return std::max<int64_t>(
      0, l1_operand_bytes(p, t, Side::a) - product(l1_block_bytes(p, Side::a, 1, t.baseK), t.depthA1));
}

// A cube-only kernel can use the bytes that are kept for mix mode, unless the request gave it still less.
int64_t hard_l1_limit(const Problem& p) {
  const int64_t capacity = p.capacity[Buffer::l1];
  return p.mode == Mode::cube && capacity + p.chip->reserved_size >= p.chip->l1_size ? p.chip->l1_size : capacity;
}

Fault cause_of_overflow(const Problem& p, const Tiling& t, int64_t bytes) {
  if (batch_num_of(p, t) != 0) return Fault::batch_l1;
  const int64_t excess = bytes - hard_l1_limit(p);
  const int64_t second_bias = runs_two_n_blocks(p, t) ? l1_bias_bytes(p, t) / 2 : 0;
  if (excess <= second_bias) return Fault::l1_outer_bias;
  const int64_t rows = p.input[Side::a].bits == 16 ? 0 : idle_row_bytes(p, t);
  return bytes != kSaturated && excess <= sum(second_bias, rows) ? Fault::gemv_l1 : Fault::l1;
}

std::optional<Fault> l1_fault(const Problem& p, const Tiling& t, FieldSet known) {
  const int64_t room = l1_room(p), claimed = std::max(bytes_in(Buffer::l1, p, t), l1_batch_bytes(p, t));
  if (claimed <= room) return std::nullopt;
  // Where windows, and not depths, size the buffers, a tiling that lacks them is taken at its depths.
  const bool is_sized = !p.chip->matmul.takes_any_depth || known.contains_all(kSteps);
  const int64_t allocated = is_sized ? allocated_in(Buffer::l1, p, t) : claimed;
  const int64_t idle_scales = p.dequant == Dequant::tensor ? 0 : l1_dequant_bytes(p, t);
  const int64_t written = allocated == kSaturated ? kSaturated : allocated - idle_scales;
  if (written > hard_l1_limit(p)) return cause_of_overflow(p, t, written);
  if (written > p.capacity[Buffer::l1]) return Fault::l1_reserved;
  if (written > room) return Fault::l1_top;
  if (allocated > room) return Fault::l1_scales;
  if (sum(allocated, p.input[Side::a].bits == 16 ? idle_row_bytes(p, t) : 0) > room) return Fault::gemv16_l1;
  // If only a looped batch overflows, batch_fits_l1() reports it.
  return bytes_in(Buffer::l1, p, t) > room ? std::optional(Fault::l1_unallocated) : std::nullopt;
}

}  // namespace

// Several rules share this test. It reports only for the one that has the id of the cause.
void l1(const Problem& p, const Tiling& t, FieldSet known, Verdict& verdict) {
  const std::optional<Fault> fault = l1_fault(p, t, known);
  if (!fault || id_of(*fault) != verdict.id()) return;
  const auto say = [&](const auto&... parts) { verdict.report_as(*fault, parts...); };
  const auto overflow = [&] { return overflow_text(Buffer::l1, p, t); };
  const auto core_block = [&] { return core_block_text(t); };
  const auto is_in_tscm = [&](Side side) { return p.input[side].position == Position::tscm; };
  switch (*fault) {
    case Fault::l1_reserved:
      return say("the windows take ", overflow, " without the ", p.chip->reserved_size,
                 " reserved for mix mode; a cube-only kernel may use those, though a debug build aborts above ",
                 p.chip->l1_size - p.chip->matmul.l1_guard_size);
    case Fault::l1_unallocated:
      return say("by depthA1 ", t.depthA1, " and depthB1 ", t.depthB1, p.mx ? " and the MX factors" : "",
                 " the windows take ", bytes_in(Buffer::l1, p, t), " bytes of L1's ", l1_room(p),
                 ", though this kernel allocates only ", allocated_in(Buffer::l1, p, t));
    case Fault::gemv_l1:
      return say("a VECTOR A of ", p.input[Side::a].dtype, " is allocated in whole blocks of baseM ", t.baseM,
                 " rows, so with depthA1 ", t.depthA1, " the windows take ", overflow);
    case Fault::gemv16_l1:
      return say("a debug build counts baseM ", t.baseM, " rows for a VECTOR A, and aborts: the windows then take ",
                 bytes_in(Buffer::l1, p, t), " bytes, but L1 has ", l1_room(p));
    case Fault::l1_outer_bias:
      return say("the outer product in iterateOrder 0 runs two N blocks together, each with a bias row, which takes ",
                 overflow);
    case Fault::l1_scales:
      return say("the kernel allocates ", l1_dequant_bytes(p, t),
                 " bytes of column scales even without dequant tensor, ",
                 "and a debug build aborts: with them it takes ", allocated_in(Buffer::l1, p, t), " bytes, but L1 has ",
                 l1_room(p));
    case Fault::l1_top:
      return say("the kernel takes ", allocated_in(Buffer::l1, p, t), " bytes of L1, and a debug build aborts above ",
                 l1_room(p), ": it keeps the last ", p.chip->matmul.l1_guard_size, " even in cube mode");
    case Fault::batch_l1:
      return say("IterateBatch holds the core's blocks of BatchNum ", batch_num_of(p, t),
                 " matrices in L1, whatever the depths and any broadcast, and at ", core_block, " they take ",
                 overflow);
    default:
      if (std::ranges::none_of(kSides, is_in_tscm))
        return say("with depthA1 ", t.depthA1, " and depthB1 ", t.depthB1, " the windows take ", overflow);
      const char* held = !is_in_tscm(Side::b) ? "A" : is_in_tscm(Side::a) ? "A and B" : "B";
      return say("TSCM holds the core's whole block of ", held, ", and at ", core_block, " the blocks take ", overflow);
  }
}

void gemv16_l1(const Problem& p, const Tiling& t, FieldSet known, Verdict& verdict) {
  l1(p, t, known, verdict);
  const int64_t bytes = product(l0_slot_bytes(p, Side::a, t.baseM, t.baseK), t.dbL0A);
  if (bytes > p.capacity[Buffer::l0a] && bytes_in(Buffer::l0a, p, t) <= p.capacity[Buffer::l0a]) {
    verdict.report("a debug build counts baseM ", t.baseM, " rows for a VECTOR A, and aborts: its block then takes ",
                   bytes, " bytes, but L0A has ", p.capacity[Buffer::l0a]);
  }
}

void batch_fits_l1(const Problem& p, const Tiling& t, FieldSet /*known*/, Verdict& verdict) {
  if (batch_num_of(p, t) != 0 || l1_batch_bytes(p, t) <= p.capacity[Buffer::l1]) return;
  verdict.report(
      "in layout ", p.batch_layout, " L1 holds all matrices of a batch, and at ", [&] { return core_block_text(t); },
      " they take ", l1_batch_bytes(p, t), " bytes, but L1 has ", p.capacity[Buffer::l1]);
}

}  // namespace tilingcalc::rule_tests
