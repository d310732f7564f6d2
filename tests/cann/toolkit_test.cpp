#include "op_host/infershape_broadcast_util.h"
#include "op_host/infershape_reduce_util.h"
#include "op_host/tiling_base_class.h"
#include "op_infer_shape_context_builder.h"
#include "support/catch.hpp"
#include "util/bfloat16.h"
#include "util/const_util.h"
#include "util/fp16.h"
#include "util/math_util.h"

namespace {

std::string broadcast_text(const gert::Shape& one, const gert::Shape& another) {
  gert::Shape result;
  return Ops::Base::BroadcastShape(&one, &another, &result) ? Ops::Base::ToString(result) : "none";
}

}  // namespace

TEST_CASE("shapes broadcast from their last dimensions") {
  CHECK(broadcast_text({4, 1, 3}, {5, 1}) == Ops::Base::ToString(gert::Shape{4, 5, 3}));
  CHECK(broadcast_text({-1, 1}, {7, -1}) == Ops::Base::ToString(gert::Shape{7, -1}));
  CHECK(broadcast_text({-2}, {7, 2}) == Ops::Base::ToString(gert::Shape{-2}));
  CHECK(broadcast_text({2, 3}, {2}) == "none");
}

TEST_CASE("a reduction takes its axes from the values of an input") {
  std::array<int32_t, 2> values{0, -1};
  const gert::StorageFormat format{ge::FORMAT_ND, ge::FORMAT_ND, {}};
  gert::Tensor x{{{2, 3, 4}, {2, 3, 4}}, format, ge::DT_FLOAT};
  gert::Tensor axes{{{2}, {2}}, format, gert::kOnHost, ge::DT_INT32, values.data()};
  const bool keeps_dims = GENERATE(true, false);
  gert::OpInferShapeContextBuilder builder;
  const auto holder =
      builder.OpType("Sum").OpName("sum").IONum(2, 1).InputTensors({&x, &axes}).AppendAttr(keeps_dims).Build();
  REQUIRE(Ops::Base::InferShape4Reduce(holder.GetContext()) == ge::GRAPH_SUCCESS);
  CHECK(*holder.GetContext()->GetOutputShape(0) == (keeps_dims ? gert::Shape{1, 3, 1} : gert::Shape{3}));

  gert::Shape read;
  CHECK(Ops::Base::GetConstIntToShape(holder.GetContext(), 1, read));
  CHECK(read == gert::Shape{0, -1});
  CHECK_FALSE(Ops::Base::GetConstIntToShape(holder.GetContext(), 0, read));
  values[0] = 3;
  CHECK(Ops::Base::InferShape4Reduce(holder.GetContext()) == ge::GRAPH_FAILED);
}

TEST_CASE("16-bit floats round to nearest, and a tie to even") {
  using Ops::Base::bfloat16, Ops::Base::fp16_t;
  CHECK(fp16_t(1.0F).val == 0x3C00);
  CHECK(fp16_t(2049).val == 0x6800);
  CHECK(fp16_t(2051).val == 0x6802);
  CHECK(fp16_t(65520.0).val == 0x7C00);
  CHECK(fp16_t(uint16_t{1}).toFloat() == 0x1p-24F);
  CHECK((fp16_t(1.5F) * 2).toFloat() == 3);
  CHECK(bfloat16(257).value == 0x4380);
  CHECK(bfloat16(std::nanf("")).value == 0x7FC0);
  int changed = 0;
  for (uint16_t bits = 0; bits < 0x7C00; bits += 7) changed += fp16_t(fp16_t(bits).toFloat()).val != bits ? 1 : 0;
  CHECK(changed == 0);
}

TEST_CASE("the small helpers keep the vendor's edges") {
  CHECK(Ops::Base::TilingBaseClass::CalcTschBlockDim(7, 24, 48) == 4);
  CHECK(Ops::Base::TilingBaseClass::CalcTschBlockDim(7, 8, 0) == 7);
  CHECK(Ops::Base::CheckAxisBounds(0, 0));
  CHECK_FALSE(Ops::Base::CheckAxisBounds(2, -3));
  CHECK_FALSE(Ops::Base::IsFloatEqual(std::nanf(""), std::nanf("")));
}
