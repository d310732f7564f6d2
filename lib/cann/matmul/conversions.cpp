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
  return look_up(std::array{Format::nd, Format::nz, Format::zn, Format::zz, Format::nn, Format::nd_align,
                            Format::scalar, Format::vector, Format::column_major},
                 format);
}

std::optional<Position> from_api(matmul_tiling::TPosition position) {
  return look_up(std::array{Position::gm, Position::a1, Position::a2, Position::b1, Position::b2, Position::c1,
                            Position::c2, Position::co1, Position::co2, Position::vecin, Position::vecout,
                            Position::veccalc, Position::spm, Position::tscm},
                 position);
}

std::optional<Traverse> from_api(matmul_tiling::MatrixTraverse traverse) {
  return look_up(std::array{Traverse::free, Traverse::m, Traverse::n}, traverse);
}

std::optional<Schedule> from_api(matmul_tiling::ScheduleType schedule) {
  return look_up(std::array{Schedule::inner, Schedule::outer, Schedule::nbuffer33}, schedule);
}

std::optional<Dequant> from_api(matmul_tiling::DequantType type) {
  return look_up(std::array{Dequant::scalar, Dequant::tensor}, type);
}

DataType to_api(Dtype dtype) {
  if (static_cast<size_t>(dtype) < kFirstLaterType) return static_cast<DataType>(dtype);
  for (size_t i = 0; i < kLaterTypes.size(); ++i) {
    if (kLaterTypes[i] == dtype) return static_cast<DataType>(kFirstLaterType + i);
  }
  return DataType::DT_UNDEFINED;
}

}  // namespace tilingcalc
