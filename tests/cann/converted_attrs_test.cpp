#include <array>
#include <vector>

#include "exe_graph/runtime/runtime_attrs.h"
#include "exe_graph/runtime/tiling_data.h"
#include "support/catch.hpp"

namespace {

using gert::AttrDataType;

// What is appended to 16 empty bytes; nothing on failure.
template <typename Element, typename Attr>
std::vector<Element> converted(const Attr& attr, AttrDataType from, AttrDataType to, size_t index = 0) {
  gert::RuntimeAttrs attrs;
  attrs.append(attr);
  std::array<Element, 16 / sizeof(Element)> room{};
  gert::TilingData data;
  data.Init(sizeof room, room.data());
  const bool appended = data.AppendConvertedAttrVal(&attrs, index, from, to) == ge::GRAPH_SUCCESS;
  CHECK(appended == (data.GetDataSize() != 0));
  return {room.begin(), room.begin() + data.GetDataSize() / sizeof(Element)};
}

}  // namespace

TEST_CASE("an attribute is appended as the kernel's type") {
  using T = AttrDataType;
  using Ints = std::vector<int64_t>;
  CHECK(converted<int32_t>(int64_t{-7}, T::kInt32, T::kInt32) == std::vector{-7});
  CHECK(converted<float>(true, T::kBool, T::kFloat32) == std::vector{1.0F});
  CHECK(converted<int16_t>(-2.75F, T::kFloat32, T::kInt16) == std::vector<int16_t>{-2});
  CHECK(converted<uint8_t>(Ints{1, 258}, T::kListInt64, T::kListUint8) == std::vector<uint8_t>{1, 2});
  CHECK(converted<int32_t>(std::vector<Ints>{{1}, {2, 3}}, T::kListListInt64, T::kListListInt32) ==
        std::vector{1, 2, 3});
  CHECK(converted<char>(std::string("ab"), T::kString, T::kString) == std::vector{'a', 'b'});
}

TEST_CASE("16-bit floats are rounded to the nearest, and to even on a tie") {
  using T = AttrDataType;
  const std::vector<float> values{0, -1, 65504, 65520, 0x1p-24F, 1 + 0x1p-11F, 1 + 0x3p-11F, 1 + 0x3p-8F};
  CHECK(converted<uint16_t>(values, T::kListFloat32, T::kListFloat16) ==
        std::vector<uint16_t>{0, 0xbc00, 0x7bff, 0x7c00, 1, 0x3c00, 0x3c02, 0x3c0c});
  CHECK(converted<uint16_t>(values, T::kListFloat32, T::kListBfloat16) ==
        std::vector<uint16_t>{0, 0xbf80, 0x4780, 0x4780, 0x3380, 0x3f80, 0x3f80, 0x3f82});
}

TEST_CASE("an attribute that is missing, of another type or too long appends nothing") {
  using T = AttrDataType;
  CHECK(converted<int32_t>(int64_t{1}, T::kInt32, T::kInt32, 1).empty());
  CHECK(converted<int32_t>(int64_t{1}, T::kListInt32, T::kListInt32).empty());
  CHECK(converted<int32_t>(int64_t{1}, T::kInt32, T::kListInt32).empty());
  CHECK(converted<int32_t>(int64_t{1}, T::kInt32, T::kString).empty());
  CHECK(converted<int32_t>(int64_t{1}, T::kInt32, T::kTypeEnd).empty());
  CHECK(converted<int32_t>(std::vector<int64_t>(5, 1), T::kListInt32, T::kListInt32).empty());
}
