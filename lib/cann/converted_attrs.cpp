// TilingData::AppendConvertedAttrVal, which converts an attribute's values to the types that a kernel reads.

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <string>

#include "base/narrow_float.h"
#include "exe_graph/runtime/runtime_attrs.h"
#include "exe_graph/runtime/tiling_data.h"

namespace gert {
namespace {

// It holds any int64 and any float exactly.
using AttrNumber = long double;

// Each row has a type of element, a list of it, and a list of such lists.
constexpr auto kAttrTypeFamilies = [] {
  using T = AttrDataType;
  return std::to_array<std::array<AttrDataType, 3>>({{T::kBool, T::kListBool, T::kListListBool},
                                                     {T::kString, T::kListString, T::kListListString},
                                                     {T::kInt8, T::kListInt8, T::kListListInt8},
                                                     {T::kInt16, T::kListInt16, T::kListListInt16},
                                                     {T::kInt32, T::kListInt32, T::kListListInt32},
                                                     {T::kInt64, T::kListInt64, T::kListListInt64},
                                                     {T::kUint8, T::kListUint8, T::kListListUint8},
                                                     {T::kUint16, T::kListUint16, T::kListListUint16},
                                                     {T::kUint32, T::kListUint32, T::kListListUint32},
                                                     {T::kUint64, T::kListUint64, T::kListListUint64},
                                                     {T::kFloat16, T::kListFloat16, T::kListListFloat16},
                                                     {T::kBfloat16, T::kListBfloat16, T::kListListBfloat16},
                                                     {T::kFloat32, T::kListFloat32, T::kListListFloat32}});
}();

struct AttrShape {
  AttrDataType element;
  size_t nesting;
};

std::optional<AttrShape> shape_of_attr(AttrDataType type) {
  for (const auto& family : kAttrTypeFamilies) {
    for (size_t nesting = 0; nesting < family.size(); ++nesting) {
      if (family[nesting] == type) return AttrShape{family[0], nesting};
    }
  }
  return std::nullopt;
}

// Every integer is stored as an int64, and every other number as a float.
AttrKind stored_kind(const AttrShape& shape) {
  using Kind = AttrKind;
  switch (shape.element) {
    case AttrDataType::kBool: return std::array{Kind::kBool, Kind::kListBool, Kind::kOther}[shape.nesting];
    case AttrDataType::kString: return std::array{Kind::kString, Kind::kOther, Kind::kOther}[shape.nesting];
    case AttrDataType::kFloat16:
    case AttrDataType::kBfloat16:
    case AttrDataType::kFloat32: return std::array{Kind::kFloat, Kind::kListFloat, Kind::kOther}[shape.nesting];
    default: return std::array{Kind::kInt, Kind::kListInt, Kind::kListListInt}[shape.nesting];
  }
}

template <typename Stored>
void gather_numbers(const void* values, size_t count, std::vector<AttrNumber>& numbers) {
  std::copy_n(static_cast<const Stored*>(values), count, std::back_inserter(numbers));
}

std::vector<AttrNumber> numbers_in(const void* attr, AttrKind kind) {
  std::vector<AttrNumber> numbers;
  const auto* list = static_cast<const ContinuousVector*>(attr);
  const auto* lists = static_cast<const ContinuousVectorVector*>(attr);
  switch (kind) {
    case AttrKind::kBool: gather_numbers<uint8_t>(attr, 1, numbers); break;
    case AttrKind::kInt: gather_numbers<int64_t>(attr, 1, numbers); break;
    case AttrKind::kFloat: gather_numbers<float>(attr, 1, numbers); break;
    case AttrKind::kListBool: gather_numbers<uint8_t>(list->GetData(), list->GetSize(), numbers); break;
    case AttrKind::kListInt: gather_numbers<int64_t>(list->GetData(), list->GetSize(), numbers); break;
    case AttrKind::kListFloat: gather_numbers<float>(list->GetData(), list->GetSize(), numbers); break;
    default:
      for (size_t i = 0; i < lists->GetSize(); ++i) {
        gather_numbers<int64_t>(lists->Get(i)->GetData(), lists->Get(i)->GetSize(), numbers);
      }
  }
  return numbers;
}

// A float loses its fraction, and stops at the ends of an int64.
int64_t whole_part(AttrNumber number) {
  return std::isnan(number) ? 0 : static_cast<int64_t>(std::clamp<AttrNumber>(number, INT64_MIN, INT64_MAX));
}

void put_converted(AttrNumber number, AttrDataType element, std::string& bytes) {
  const auto put = [&](auto value) { bytes.append(reinterpret_cast<const char*>(&value), sizeof value); };
  switch (element) {
    case AttrDataType::kBool: return put(number != 0);
    case AttrDataType::kFloat32: return put(static_cast<float>(number));
    case AttrDataType::kFloat16: return put(tilingcalc::NarrowFloat<10>::bits_of(number));
    case AttrDataType::kBfloat16: return put(tilingcalc::NarrowFloat<7>::bits_of(number));
    case AttrDataType::kInt8:
    case AttrDataType::kUint8: return put(static_cast<uint8_t>(whole_part(number)));
    case AttrDataType::kInt16:
    case AttrDataType::kUint16: return put(static_cast<uint16_t>(whole_part(number)));
    case AttrDataType::kInt32:
    case AttrDataType::kUint32: return put(static_cast<uint32_t>(whole_part(number)));
    default: return put(whole_part(number));
  }
}

}  // namespace

ge::graphStatus TilingData::AppendConvertedAttrVal(const RuntimeAttrs* attrs, size_t attr_index, AttrDataType src_type,
                                                   AttrDataType dst_type) {
  const std::optional<AttrShape> from = shape_of_attr(src_type), to = shape_of_attr(dst_type);
  if (attrs == nullptr || !from || !to || from->nesting != to->nesting) return ge::GRAPH_FAILED;
  const AttrKind kind = attrs->kind_of(attr_index);
  const bool is_text = kind == AttrKind::kString;
  if (kind == AttrKind::kOther || kind != stored_kind(*from) || is_text != (to->element == AttrDataType::kString)) {
    return ge::GRAPH_FAILED;
  }
  std::string bytes;
  if (is_text) {
    bytes = attrs->GetStr(attr_index);
  } else {
    for (const AttrNumber number : numbers_in(attrs->GetAttrPointer<void>(attr_index), kind)) {
      put_converted(number, to->element, bytes);
    }
  }
  return Append(bytes.data(), bytes.size()) == ge::GRAPH_SUCCESS ? ge::GRAPH_SUCCESS : ge::GRAPH_FAILED;
}

}  // namespace gert
