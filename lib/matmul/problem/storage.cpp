#include "tilingcalc/matmul/problem/storage.hpp"

#include "tilingcalc/matmul/problem/alignment.hpp"

namespace tilingcalc {
namespace {

Storage laid_out(Format format, int64_t first, int64_t second, bool second_is_inner, int64_t unit) {
  const int64_t rows = second_is_inner ? first : second, columns = second_is_inner ? second : first;
  if (format == Format::nz) return {round_up(rows, kFractal), round_up(columns, unit), unit, second_is_inner};
  const int64_t pitch = format == Format::nd_align ? round_up(columns, unit) : columns;
  return {rows, pitch, pitch, second_is_inner};
}

}  // namespace

Storage storage_of(const Operand& operand, int64_t extent, int64_t k) {
  return laid_out(operand.format, extent, k, operand.k_inner, operand.c0);
}

Storage storage_of(const Output& c, int64_t m, int64_t n) {
  const int64_t unit = c.format == Format::nz ? nz_unit(c, Axis::n) : c0_of(c.dtype);
  return laid_out(c.format, m, n, c.format != Format::column_major, unit);
}

}  // namespace tilingcalc
