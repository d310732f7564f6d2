// TilingData::AppendConvertedAttrVal, which converts an attribute's values to the types that a kernel reads.

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include "base/narrow_float.h"
#include "exe_graph/runtime/runtime_attrs.h"
#include "exe_graph/runtime/tiling_data.h"
#include "tilingcalc/core/numbers.hpp"

namespace gert {
namespace {

// It holds any int64 and any float exactly.
using AttrNumber = long double;

// A float loses its fraction, and stops at the ends of an int64.
uint64_t integer_bits(AttrNumber number) {
  return std::isnan(number) ? 0 : static_cast<int64_t>(std::clamp<AttrNumber>(number, INT64_MIN, INT64_MAX));
}

uint64_t bool_bits(AttrNumber number) { return number != 0 ? 1 : 0; }
uint64_t half_bits(AttrNumber number) { return tilingcalc::NarrowFloat<10>::bits_of(number); }
uint64_t bfloat_bits(AttrNumber number) { return tilingcalc::NarrowFloat<7>::bits_of(number); }
uint64_t float_bits(AttrNumber number) { return tilingcalc::bit_cast<uint32_t>(static_cast<float>(number)); }

// A type of element. The arrays are for one element, a list of them, and a list of such lists.
struct AttrElement {
  std::array<AttrDataType, 3> types;
  std::array<AttrKind, 3> stored_as;
  size_t size;
  uint64_t (*bits_of)(AttrNumber);
};

constexpr auto kAttrElements = [] {
  using T = AttrDataType;
  constexpr std::array kInts{AttrKind::kInt, AttrKind::kListInt, AttrKind::kListListInt};
  constexpr std::array kFloats{AttrKind::kFloat, AttrKind::kListFloat, AttrKind::kOther};
  constexpr std::array kBools{AttrKind::kBool, AttrKind::kListBool, AttrKind::kOther};
  return std::to_array<AttrElement>({
      {{T::kBool, T::kListBool, T::kListListBool}, kBools, 1, bool_bits},
      {{T::kInt8, T::kListInt8, T::kListListInt8}, kInts, 1, integer_bits},
      {{T::kInt16, T::kListInt16, T::kListListInt16}, kInts, 2, integer_bits},
      {{T::kInt32, T::kListInt32, T::kListListInt32}, kInts, 4, integer_bits},
      {{T::kInt64, T::kListInt64, T::kListListInt64}, kInts, 8, integer_bits},
      {{T::kUint8, T::kListUint8, T::kListListUint8}, kInts, 1, integer_bits},
      {{T::kUint16, T::kListUint16, T::kListListUint16}, kInts, 2, integer_bits},
      {{T::kUint32, T::kListUint32, T::kListListUint32}, kInts, 4, integer_bits},
      {{T::kUint64, T::kListUint64, T::kListListUint64}, kInts, 8, integer_bits},
      {{T::kFloat16, T::kListFloat16, T::kListListFloat16}, kFloats, 2, half_bits},
      {{T::kBfloat16, T::kListBfloat16, T::kListListBfloat16}, kFloats, 2, bfloat_bits},
      {{T::kFloat32, T::kListFloat32, T::kListListFloat32}, kFloats, 4, float_bits},
  });
}();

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

}  // namespace

ge::graphStatus TilingData::AppendConvertedAttrVal(const RuntimeAttrs* attrs, size_t attr_index, AttrDataType src_type,
                                                   AttrDataType dst_type) {
  const AttrKind kind = attrs != nullptr ? attrs->kind_of(attr_index) : AttrKind::kOther;
  const auto append = [&](const std::string& bytes) {
    return Append(bytes.data(), bytes.size()) == ge::GRAPH_SUCCESS ? ge::GRAPH_SUCCESS : ge::GRAPH_FAILED;
  };
  if (kind == AttrKind::kString && src_type == AttrDataType::kString && dst_type == src_type)
    return append(attrs->GetStr(attr_index));

  for (size_t nesting = 0; nesting < 3 && kind != AttrKind::kOther; ++nesting) {
    const auto type_of = [&](const AttrElement& element) { return element.types[nesting]; };
    const auto* from = std::ranges::find(kAttrElements, src_type, type_of);
    const auto* to = std::ranges::find(kAttrElements, dst_type, type_of);
    if (from == kAttrElements.end() || to == kAttrElements.end() || from->stored_as[nesting] != kind) continue;
    std::string bytes;
    for (const AttrNumber number : numbers_in(attrs->GetAttrPointer<void>(attr_index), kind)) {
      const uint64_t bits = to->bits_of(number);
      bytes.append(reinterpret_cast<const char*>(&bits), to->size);
    }
    return append(bytes);
  }
  return ge::GRAPH_FAILED;
}

}  // namespace gert
