// `get_tiling_bench cann-tilings.csv usual|huge` puts the requests of the suite `huge`, or of all others, through
// MultiCoreMatmulTiling as an operator would, and prints how many there were. `scripts/measure get-tiling` runs it
// under callgrind, which counts the instructions inside tile_one().

#include <fmt/core.h>

#include "common/data_table.hpp"
#include "tiling/tiling_api.h"
#include "tilingcalc/cann/matmul/conversions.hpp"
#include "tilingcalc/cann/platform_bridge.hpp"
#include "tilingcalc/platform/target.hpp"

namespace tilingcalc::tools {
namespace {

using matmul_tiling::CubeFormat;
using matmul_tiling::DequantType;
using matmul_tiling::TPosition;

// From the constructor to the destructor. `request` has its defaults.
[[gnu::noinline]] bool tile_one(const platform_ascendc::PlatformAscendC& platform, const Request& request) {
  const auto size = [&](Key key) { return request.get<int32_t>(key, -1); };
  const auto dtype = [&](Key key) { return to_api(request.get<Dtype>(key)); };
  const auto format = [&](Key key) { return request.get<Format>(key) == Format::nz ? CubeFormat::NZ : CubeFormat::ND; };
  matmul_tiling::MultiCoreMatmulTiling tiler(platform);
  tiler.SetDim(request.get(Key::cores, static_cast<int32_t>(platform.GetCoreNumAic())));
  tiler.SetAType(TPosition::GM, format(Key::format_a), dtype(Key::dtype_a), request.get<bool>(Key::trans_a));
  tiler.SetBType(TPosition::GM, format(Key::format_b), dtype(Key::dtype_b), request.get<bool>(Key::trans_b));
  tiler.SetCType(TPosition::GM, CubeFormat::ND, dtype(Key::dtype_c));
  tiler.SetBiasType(TPosition::GM, CubeFormat::ND, dtype(Key::dtype_bias));
  tiler.SetOrgShape(size(Key::m), size(Key::n), size(Key::k));
  tiler.SetShape(size(Key::m), size(Key::n), size(Key::k));
  tiler.EnableBias(request.get<bool>(Key::bias));
  tiler.EnableMultiCoreSplitK(request.get<bool>(Key::split_k));
  tiler.SetFixSplit(size(Key::base_m), size(Key::base_n));
  tiler.SetBufferSpace(size(Key::l1_size), size(Key::l0c_size));
  if (const auto dequant = request.get<Dequant>(Key::dequant); dequant != Dequant::none) {
    tiler.SetDequantType(dequant == Dequant::tensor ? DequantType::TENSOR : DequantType::SCALAR);
  }
  AscendC::tiling::TCubeTiling tiling;
  return tiler.GetTiling(tiling) == 0;
}

int run(const std::string& path, bool huge) {
  int requests = 0;
  for (const DataRow& row : read_data(path)) {
    if ((row["suite"] == "huge") != huge) continue;
    const Request request = with_defaults(row.request());
    fe::PlatFormInfos infos = platform_infos(target_of(request).chip);
    if (tile_one(platform_ascendc::PlatformAscendC(&infos), request) != (row["feasible"] == "1")) {
      throw std::runtime_error(fmt::format("line {}: GetTiling disagrees with the column `feasible`", row.line));
    }
    ++requests;
  }
  if (requests == 0) throw std::runtime_error(path + " has no such requests");
  fmt::print("{}\n", requests);
  return 0;
}

}  // namespace
}  // namespace tilingcalc::tools

int main(int argc, char** argv) try {
  const std::string suites = argc == 3 ? argv[2] : "";
  if (suites != "usual" && suites != "huge") {
    throw std::invalid_argument("usage: get_tiling_bench cann-tilings.csv usual|huge");
  }
  return tilingcalc::tools::run(argv[1], suites == "huge");
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
