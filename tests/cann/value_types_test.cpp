#include "ascendc/host_api/tiling/template_argument.h"
#include "exe_graph/runtime/tensor.h"
#include "graph/utils/type_utils.h"
#include "securec.h"
#include "support/catch.hpp"
#include "tilingcalc/core/dtype.hpp"

TEST_CASE("a shape keeps the vendor's quirks, but not its overruns") {
  gert::Shape shape{2, 3};
  CHECK(gert::Shape().GetShapeSize() == 1);
  CHECK(gert::Shape{INT64_MAX, 2}.GetShapeSize() == gert::Shape::kInvalidDimValue);
  CHECK(shape.GetDim(2) == 0);
  CHECK(shape.GetDim(25) == gert::Shape::kInvalidDimValue);
  shape.SetDim(4, 9);
  CHECK(shape.GetDimNum() == 4);
  shape[1000] = 1;
  shape.SetDimNum(1000);
  CHECK(shape.AppendDim(1).GetDimNum() == 25);
}

TEST_CASE("ExpandDimsType inserts axes of size 1") {
  gert::Shape shape{5, 6};
  CHECK(gert::ExpandDimsType("1001").Expand(shape) == ge::GRAPH_SUCCESS);
  CHECK(shape == gert::Shape{1, 5, 6, 1});
  CHECK(gert::ExpandDimsType("1100").Expand(shape) == ge::GRAPH_SUCCESS);
  CHECK(shape == gert::Shape{1, 5, 6, 1});
  CHECK(gert::ExpandDimsType("100000").Expand(shape) == ge::GRAPH_FAILED);
  CHECK(gert::ExpandDimsType((int64_t{4} << 56) + 9) == gert::ExpandDimsType("1001"));
}

TEST_CASE("a tensor has a size only when it is given a place") {
  const gert::StorageShape shape({3}, {5});
  int8_t values[3] = {};
  CHECK(gert::Tensor(shape, {}, ge::DT_INT4).GetSize() == 0);
  const gert::Tensor placed(shape, {}, gert::kOnHost, ge::DT_INT4, values);
  CHECK(placed.GetSize() == 3);
  CHECK(placed.GetData<int8_t>() == values);
}

TEST_CASE("the vendor's types have our numbers and widths") {
  for (const tilingcalc::Dtype dtype : tilingcalc::all_dtypes()) {
    CHECK(ge::GetSizeInBytes(8, static_cast<ge::DataType>(dtype)) == tilingcalc::bits_of(dtype));
  }
  CHECK(ge::GetSizeByDataType(ge::DT_FLOAT6_E2M3) == 1006);
  CHECK(ge::GetSizeInBytes(INT64_MAX, ge::DT_FLOAT) == -1);
  uint32_t length = 99;
  CHECK_FALSE(ge::TypeUtils::GetDataTypeLength(ge::DT_UNDEFINED, length));
  CHECK(length == 99);
  CHECK(ge::TypeUtils::SerialStringToDataType("DT_BF16") == 27);
  CHECK(ge::TypeUtils::SerialStringToFormat("FRACTAL_NZ") == 29);
  CHECK(ge::FORMAT_NULL == 42);
  CHECK(ge::FORMAT_END == 55);
  CHECK(ge::GetSubFormat(0x01002004) == 0x20);
}

TEST_CASE("a template key packs values, and positions for a UINT") {
  ASCENDC_TPL_ARGS_DECL(
      Op, ASCENDC_TPL_DTYPE_DECL(T, 27), ASCENDC_TPL_UINT_DECL(LIST, ASCENDC_TPL_4_BW, ASCENDC_TPL_UI_LIST, 16, 32, 64),
      ASCENDC_TPL_BOOL_DECL(FLAG, 0, 1), ASCENDC_TPL_UINT_DECL(MIXED, 8, ASCENDC_TPL_UI_MIX, 2, 0, 2, 10, 11, 50),
      ASCENDC_TPL_UINT_DECL(WIDE, 44, ASCENDC_TPL_UI_RANGE, 1, 0, 1));
  CHECK(GET_TPL_TILING_KEY(27, 64, true) == 4635);
  CHECK(GET_TPL_TILING_KEY(0, 16, false, 11) == 4 << 13);
  CHECK(GET_TPL_TILING_KEY(0, 16, false, 50) == 5 << 13);
  CHECK(GET_TPL_TILING_KEY(0, 17) == INVALID_TILING_KEY);
  CHECK(GET_TPL_TILING_KEY(0, 16, false, 0, 0) == INVALID_TILING_KEY);
}

TEST_CASE("the bounds-checked functions stop at the bound") {
  char text[4] = "abc";
  CHECK(memcpy_s(text, 2, "xyz", 3) != EOK);
  CHECK(std::string(text, 3) == std::string("\0\0c", 3));
  CHECK(strcpy_s(text, sizeof text, "four") != EOK);
  CHECK(strcpy_s(text, sizeof text, "on") == EOK);
  CHECK(strcat_s(text, sizeof text, "e") == EOK);
  CHECK(std::string(text) == "one");
  CHECK(sprintf_s(text, sizeof text, "%d", 1234) == -1);
  CHECK(snprintf_s(text, sizeof text, 3, "%d", 123) == 3);
}
