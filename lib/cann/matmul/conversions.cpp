#include "tilingcalc/cann/matmul/conversions.hpp"

#include <array>

namespace tilingcalc {
namespace {

using matmul_tiling::DataType;

// From DT_BFLOAT16 on, where the API's numbers part from ge's.
constexpr std::array kLaterTypes{Dtype::bfloat16,    Dtype::hifloat8,    Dtype::float8_e4m3fn, Dtype::float8_e5m2,
                                 Dtype::float4_e2m1, Dtype::float8_e8m0, Dtype::float4_e1m2};
constexpr auto kFirstLaterType = static_cast<size_t>(DataType::DT_BFLOAT16);

template <typename Ours, size_t Count, typename Theirs>
std::optional<Ours> look_up(const std::array<Ours, Count>& table, Theirs value, size_t first = 0) {
  const size_t index = static_cast<size_t>(value) - first;
  return index < Count ? std::optional(table[index]) : std::nullopt;
}

}  // namespace

std::optional<Dtype> from_api(DataType type) {
  return type < DataType::DT_BFLOAT16 ? dtype_numbered(static_cast<int64_t>(type))
                                      : look_up(kLaterTypes, type, kFirstLaterType);
}

std::optional<Format> from_api(matmul_tiling::CubeFormat format) {
  using enum Format;
  return look_up(std::array{nd, nz, zn, zz, nn, nd_align, scalar, vector, column_major}, format);
}

std::optional<Position> from_api(matmul_tiling::TPosition position) {
  using enum Position;
  return look_up(std::array{gm, a1, a2, b1, b2, c1, c2, co1, co2, vecin, vecout, veccalc, spm, tscm}, position);
}

DataType to_api(Dtype dtype) {
  if (static_cast<size_t>(dtype) < kFirstLaterType) return static_cast<DataType>(dtype);
  for (size_t i = 0; i < kLaterTypes.size(); ++i) {
    if (kLaterTypes[i] == dtype) return static_cast<DataType>(kFirstLaterType + i);
  }
  return DataType::DT_UNDEFINED;
}

Tiling from_api(const AscendC::tiling::TCubeTiling& tiling) {
#define X(name) tiling.name,
  return {TILINGCALC_TILING_FIELDS(X)};
#undef X
}

void copy_to_api(const Tiling& tiling, AscendC::tiling::TCubeTiling& plain) {
#define X(name) plain.name = tiling.name;
  TILINGCALC_TILING_FIELDS(X)
#undef X
}

void copy_to_api(const Tiling& tiling, optiling::TCubeTiling& data) {
#define X(name) data.set_##name(tiling.name);
  TILINGCALC_TILING_FIELDS(X)
#undef X
}

}  // namespace tilingcalc
