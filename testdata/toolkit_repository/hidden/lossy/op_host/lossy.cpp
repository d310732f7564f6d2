// Has whichever fault its first attribute names. C++ reports none of them. The line of each ends with its name.
#include "ascendc/host_api/tiling/template_argument.h"
#include "register/op_impl_registry.h"
#include "register/tilingdata_base.h"
#include "util/math_util.h"

ASCENDC_TPL_ARGS_DECL(Lossy, ASCENDC_TPL_BOOL_DECL(HAS_TAIL, 0, 1));
ASCENDC_TPL_SEL(ASCENDC_TPL_ARGS_SEL(ASCENDC_TPL_BOOL_SEL(HAS_TAIL, 0)));  // key

BEGIN_TILING_DATA_DEF(LossyTilingData)
TILING_DATA_FIELD_DEF(uint32_t, count);
TILING_DATA_FIELD_DEF_ARR(uint32_t, 4, rows);
END_TILING_DATA_DEF;

struct PlainTilingData {
  uint32_t count;
  uint32_t rows[4];
};

static int Forgetful(int) {}  // return

static ge::graphStatus Tile(gert::TilingContext* context) {
  const std::string fault = context->GetAttrs()->GetStr(0);
  int big = 65536, four = 4, none = 0;
  LossyTilingData tiling;
  if (fault == "multiply") big = big * big;                                         // multiply
  if (fault == "shift") big = big << 16;                                            // shift
  if (fault == "divide") big = big / none;                                          // divide
  if (fault == "header") big = Ops::Base::CeilAlign(INT32_MAX, big);                // header
  if (fault == "index") context->GetTilingData<PlainTilingData>()->rows[four] = 1;  // index
  if (fault == "getter") tiling.get_rows()[four] = 1;                               // getter
  if (fault == "vector") std::vector<int>(4)[four] = 1;                             // vector
  if (fault == "width") tiling.set_count(int64_t{big} * big);                       // width
  if (fault == "return") Forgetful(big);
  context->GetWorkspaceSizes(1)[0] = fault == "workspace" ? size_t{0} - 512 : 0;  // workspace

  // All of these are meant, and are no faults.
  tiling.set_count(static_cast<uint32_t>(big) * 2654435761U);
  tiling.set_count(-1);
  tiling.set_count(SIZE_MAX);
  tiling.set_count(-four << 4);
  ASCENDC_TPL_SEL_PARAM(context, fault == "key");
  if (fault == "key by hand") context->SetTilingKey(1);
  if (fault == "key too wide") context->SetTilingKey(1000);
  return context->SetBlockDim(1);
}

IMPL_OP_OPTILING(Lossy).Tiling(Tile);
