// What the vendor's API lets pass, and tells a TilingScope.
#include "ascendc/host_api/tiling/template_argument.h"
#include "register/tilingdata_base.h"
#include "support/catch.hpp"
#include "tilingcalc/cann/tiling_scope.hpp"

namespace selected {

#define WIDEST_TILE 64U
// clang-format off
ASCENDC_TPL_ARGS_DECL(Op, ASCENDC_TPL_DATATYPE_DECL(T, C_DT_FLOAT, C_DT_BF16, C_DT_INT8),
                      ASCENDC_TPL_UINT_DECL(TILE, 8, ASCENDC_TPL_UI_RANGE, 1, 0, WIDEST_TILE),
                      ASCENDC_TPL_BOOL_DECL(TAIL, 0, 1));
ASCENDC_TPL_SEL(
    ASCENDC_TPL_ARGS_SEL(ASCENDC_TPL_KERNEL_TYPE_SEL(ASCENDC_TPL_AIV_ONLY), ASCENDC_TPL_DATATYPE_SEL(T, C_DT_FLOAT),
                         ASCENDC_TPL_UINT_SEL(TILE, ASCENDC_TPL_UI_MIX, 1, 2, 4, (WIDEST_TILE)),
                         ASCENDC_TPL_BOOL_SEL(TAIL, false), ASCENDC_TPL_TILING_STRUCT_SEL(OnlyTheKernelHasThis)),
    ASCENDC_TPL_ARGS_SEL(ASCENDC_TPL_DATATYPE_SEL(T, C_DT_BF16), ASCENDC_TPL_UINT_SEL(TILE, ASCENDC_TPL_UI_LIST, UNKNOWN_HERE),
                         ASCENDC_TPL_BOOL_SEL(TAIL, 1),),)
// clang-format on

static std::string fault_of(C_DataType type, int tile, bool tail) {
  const tilingcalc::TilingScope scope;
  const uint64_t key = GET_TPL_TILING_KEY(type, tile, tail);
  return tilingcalc::TilingScope::current()->key_faults.at(key);
}

}  // namespace selected

namespace {

#undef TILINGCALC_SETTER
#define TILINGCALC_SETTER TILINGCALC_OVERLOADED_SETTER
BEGIN_TILING_DATA_DEF(NarrowFields)
TILING_DATA_FIELD_DEF(uint32_t, count);
TILING_DATA_FIELD_DEF(int32_t, offset);
TILING_DATA_FIELD_DEF(uint8_t, flags);
TILING_DATA_FIELD_DEF(float, scale);
END_TILING_DATA_DEF;

}  // namespace

TEST_CASE("a key must be one of the combinations that are selected") {
  using selected::fault_of;
  for (const int tile : {2, 3, 4, 64}) CHECK(fault_of(C_DT_FLOAT, tile, false).empty());
  CHECK(fault_of(C_DT_BF16, 9, true).empty());
  CHECK_THAT(fault_of(C_DT_FLOAT, 5, false), has("hidden_faults_test.cpp:") && has("T 0, TILE 5, TAIL 0"));
  CHECK_FALSE(fault_of(C_DT_FLOAT, 2, true).empty());
  CHECK_FALSE(fault_of(C_DT_INT8, 2, false).empty());
  CHECK_THAT(fault_of(C_DT_FLOAT, 65, false), has("65 is not a declared value of TILE"));
}

TEST_CASE("a setter reports a value that its field cannot hold, and no marker") {
  tilingcalc::TilingScope scope;
  std::vector<std::string> reports;
  scope.on_value_too_wide = [&](const std::string& message, const char*, int) { reports.push_back(message); };
  NarrowFields data;
  data.set_count(int64_t{UINT32_MAX});
  data.set_count(-1);
  data.set_count(UINT64_MAX);
  data.set_flags(UINT32_MAX);
  data.set_offset(2U - 7U);
  data.set_scale(INT64_MAX);
  data.set_count(7.0);
  CHECK(reports.empty());
  CHECK(data.get_count() == 7);

  data.set_count(int64_t{1} << 32);
  data.set_offset(3'000'000'000U);
  data.set_offset(int64_t{INT32_MIN} - 1);
  data.set_flags(256);
  REQUIRE(reports.size() == 4);
  CHECK_THAT(reports[0], has("4294967296 in the uint32_t field count of NarrowFields"));
}
