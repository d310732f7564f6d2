#include <fmt/core.h>

#include "tilingcalc/matmul/problem/alignment.hpp"
#include "tilingcalc/matmul/problem/footprint.hpp"
#include "tilingcalc/matmul/problem/grid.hpp"
#include "tilingcalc/matmul/rules/tiling/tests.hpp"

namespace tilingcalc::rule_tests {
namespace {

std::string bytes_text(int64_t bytes) { return bytes == kSaturated ? "over 2^63" : std::to_string(bytes); }

// Tests a buffer that holds `copies` of one block, whose sides are the fields `rows` and `columns`.
void block_fits(Buffer buffer, Field rows, Field columns, Field copies, const Problem& p, const Tiling& t,
                FieldSet known, Verdict& verdict) {
  const int64_t bytes = bytes_in(buffer, p, t);
  if (bytes <= p.capacity[buffer]) return;
  const auto overflow = [&] {
    const std::string amount = t[copies] == 1 || bytes == kSaturated
                                   ? bytes_text(bytes) + " bytes a buffer"
                                   : fmt::format("{} bytes a buffer, {} with {} 2", bytes / 2, bytes, name_of(copies));
    return fmt::format("{} {} x {} {} takes {}, but {} has {}", name_of(rows), t[rows], name_of(columns), t[columns],
                       amount, title_of(buffer), p.capacity[buffer]);
  };
  // The kernel doubles L0A and L0B together or not at all.
  const bool stays_single =
      buffer != Buffer::l0c && t.dbL0A != t.dbL0B && known.contains_all({Field::dbL0A, Field::dbL0B});
  if (stays_single && bytes / t[copies] <= p.capacity[buffer]) {
    verdict.report_as(buffer == Buffer::l0a ? Fault::l0a_left_single : Fault::l0b_left_single, overflow,
                      "; it fits only because dbL0A and dbL0B differ, which leaves both single");
  } else {
    verdict.report(overflow);
  }
}

}  // namespace

std::string overflow_text(Buffer buffer, const Problem& p, const Tiling& t) {
  const std::vector<BufferItem> items = items_in(buffer, p, t);
  std::string text;
  for (const BufferItem& item : items) text += (text.empty() ? "" : " + ") + item.name + " " + bytes_text(item.bytes);
  if (items.size() > 1) text += " = " + bytes_text(allocated_in(buffer, p, t));
  return text + " bytes, but " + std::string(title_of(buffer)) + " has " + std::to_string(p.capacity[buffer]);
}

std::string core_block_text(const Tiling& t) {
  return std::to_string(t.singleCoreM) + " x " + std::to_string(t.singleCoreN) + " x " + std::to_string(t.singleCoreK);
}

void l0a(const Problem& p, const Tiling& t, FieldSet known, Verdict& verdict) {
  block_fits(Buffer::l0a, Field::baseM, Field::baseK, Field::dbL0A, p, t, known, verdict);
}

void l0b(const Problem& p, const Tiling& t, FieldSet known, Verdict& verdict) {
  block_fits(Buffer::l0b, Field::baseN, Field::baseK, Field::dbL0B, p, t, known, verdict);
}

void l0c(const Problem& p, const Tiling& t, FieldSet known, Verdict& verdict) {
  block_fits(Buffer::l0c, Field::baseM, Field::baseN, Field::dbL0C, p, t, known, verdict);
}

void bias_table(const Problem& p, const Tiling& t, FieldSet /*known*/, Verdict& verdict) {
  const int64_t bytes = bytes_in(Buffer::bt, p, t), room = p.capacity[Buffer::bt];
  if (bytes > room)
    verdict.report("the bias of baseN ", t.baseN, " takes ", bytes, " bytes, but the bias table has ", room);
}

void ub(const Problem& p, const Tiling& t, FieldSet /*known*/, Verdict& verdict) {
  if (t.shareUbSize > p.capacity[Buffer::ub]) {
    verdict.report("shareUbSize is ", t.shareUbSize, " bytes, but UB has ", p.capacity[Buffer::ub]);
  }
}

void ub_trans(const Problem& p, const Tiling& t, FieldSet /*known*/, Verdict& verdict) {
  if (const int64_t bytes = int64_t{2} * t.transLength; bytes > p.capacity[Buffer::ub]) {
    // Only the conversion by the vector unit fills that much.
    verdict.report_as(needs_vector_nd2nz(p) ? Fault::ub_trans : Fault::ub_trans_unused,
                      "converting formats takes twice transLength ", t.transLength, " = ", bytes, " bytes, but UB has ",
                      p.capacity[Buffer::ub]);
  }
}

void operands_fit_ub(const Problem& p, const Tiling& t, FieldSet /*known*/, Verdict& verdict) {
  if (allocated_in(Buffer::ub, p, t) <= p.capacity[Buffer::ub]) return;
  const auto core_block = [&] { return core_block_text(t); };
  verdict.report("UB holds ", p.c.position == Position::vecin ? "a base block of C, and " : "",
                 "the core's whole block of any input that lies there; at ", core_block, " in base blocks of ", t.baseM,
                 " x ", t.baseN, " that takes ", [&] { return overflow_text(Buffer::ub, p, t); });
}

void vector_ub(const Problem& p, const Tiling& t, FieldSet /*known*/, Verdict& verdict) {
  if (allocated_in(Buffer::ub, p, t) <= p.capacity[Buffer::ub]) return;
  verdict.report("a vector core dequantises each base block in UB, and at ", t.baseM, " x ", t.baseN, " that takes ",
                 [&] { return overflow_text(Buffer::ub, p, t); });
}

void workspace(const Problem& p, const Tiling& t, FieldSet /*known*/, Verdict& verdict) {
  if (operator_workspace(p, t) == kSaturated) {
    verdict.report("the partial results of ", blocks_along(p, t, Axis::k),
                   " parts of K take over 2^63 bytes of workspace");
  }
}

}  // namespace tilingcalc::rule_tests
