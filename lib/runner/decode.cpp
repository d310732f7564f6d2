#include "tilingcalc/runner/decode.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/core/tiling.hpp"
#include "tilingcalc/op/elements.hpp"

namespace tilingcalc {
namespace {

using optiling::FieldElementKind;
using optiling::FieldInfo;

// An operator may try many scratch sizes in a loop, and only the last few results can be in its data.
constexpr size_t kMostFilledStructs = 256;

std::shared_ptr<optiling::TilingDef> registered(const std::string& name) {
  return optiling::CTilingDataClassFactory::GetInstance().CreateTilingDataInstance(name.c_str());
}

// JSON has no number for these.
Value real_value(double real) { return std::isfinite(real) ? Value(real) : Value(fmt::format("{}", real)); }

Value element_at(std::string_view bytes, optiling::FieldElementType type) {
  uint64_t bits = 0;
  if (type.size > sizeof bits) {
    return Value::list_of(std::span(reinterpret_cast<const uint8_t*>(bytes.data()), type.size));
  }
  std::memcpy(&bits, bytes.data(), type.size);
  const size_t unused_bits = 8 * (sizeof bits - type.size);
  switch (type.kind) {
    case FieldElementKind::kBool: return bits != 0;
    case FieldElementKind::kSigned: return static_cast<int64_t>(bits << unused_bits) >> unused_bits;
    case FieldElementKind::kFloat:
      return real_value(type.size == sizeof(float) ? widened(bit_cast<float>(static_cast<uint32_t>(bits)))
                                                   : bit_cast<double>(bits));
    default: return bits;
  }
}

Value value_of(const FieldInfo& layout, std::string_view data, size_t start, const std::string& path,
               std::vector<CubePlace>& cubes) {
  if (!layout.is_struct()) {
    if (start + layout.size() > data.size()) return {};
    if (!layout.is_array()) return element_at(data.substr(start), layout.element);
    if (std::string_view(layout.dtype_) == "char")
      return data.substr(start, std::min(layout.size(), data.find('\0', start) - start));
    Value list = Value::list();
    for (size_t at = 0; at < layout.size(); at += layout.element.size) {
      list.push(element_at(data.substr(start + at), layout.element));
    }
    return list;
  }
  if (std::string_view(layout.class_name) == "TCubeTiling" && layout.size() == kTilingBytes &&
      start + kTilingBytes <= data.size()) {
    cubes.push_back({path.empty() ? layout.class_name : path, start});
  }
  Value object;
  for (const FieldInfo& field : layout.fields) {
    Value value = value_of(field, data, start + field.offset, path + (path.empty() ? "" : ".") + field.name_, cubes);
    if (!value.is_null()) object.add(field.name_, std::move(value));
  }
  return object;
}

}  // namespace

void StructFinder::see(const optiling::TilingDef& data, const void* address) {
  FieldInfo layout = data.as_tiling_field();
  const auto at = reinterpret_cast<uintptr_t>(address);
  // The vendor registers the structs of its APIs with this ending.
  if (!registered(std::string(layout.class_name) + "OpApi")) {
    seen_.insert_or_assign(at, std::move(layout));
    return;
  }
  filled_.push_front({std::move(layout), at, std::string(static_cast<const char*>(address), data.GetDataSize())});
  if (filled_.size() > kMostFilledStructs) filled_.pop_back();
}

// A plain struct is filled either in the data, or in a variable that the operator then copies there.
void StructFinder::place_filled(const gert::TilingData& data) {
  const auto place = [&](FieldInfo layout, size_t offset) {
    const auto overlaps = [&](const FieldInfo& other) {
      return offset < other.offset + other.size() && other.offset < offset + layout.size();
    };
    if (std::ranges::any_of(structs_, overlaps)) return;
    layout.offset = offset;
    if (layout.size() != data.GetDataSize()) layout.name_ = layout.class_name;
    structs_.push_back(std::move(layout));
  };
  const std::string_view bytes(static_cast<const char*>(data.GetData()),
                               std::min(data.GetDataSize(), data.GetCapacity()));
  for (const Filled& filled : filled_) {
    const uintptr_t offset = filled.address - reinterpret_cast<uintptr_t>(bytes.data());
    if (offset < data.GetCapacity()) place(filled.layout, offset);
    if (filled.bytes.find_first_not_of('\0') == std::string::npos) continue;
    for (size_t at = bytes.find(filled.bytes); at != std::string_view::npos; at = bytes.find(filled.bytes, at + 1)) {
      place(filled.layout, at);
    }
  }
  std::ranges::sort(structs_, {}, &FieldInfo::offset);
}

size_t StructFinder::registered_size() const {
  const auto data = registered(op_type_);
  return data ? data->GetDataSize() : 0;
}

void StructFinder::settle(gert::TilingContext& context) {
  const gert::TilingData& data = *context.GetRawTilingData();
  const auto start = reinterpret_cast<uintptr_t>(data.GetData());
  for (auto& [address, layout] : seen_) {
    if (address < start || address - start >= data.GetCapacity()) continue;
    layout.offset = address - start;
    structs_.push_back(std::move(layout));
  }
  if (structs_.empty()) {
    auto stand_in = registered(fmt::format("{}_{}", op_type_, context.GetTilingKey()));
    if (!stand_in) stand_in = registered(op_type_);
    if (stand_in && stand_in->GetDataSize() == data.GetDataSize()) structs_.push_back(stand_in->as_tiling_field());
  }
  place_filled(data);
  data_end_ = std::string_view(static_cast<const char*>(data.GetData()), data.GetCapacity()).find_last_not_of('\0') + 1;
  for (const FieldInfo& saved : structs_) {
    if (!saved.fields.empty())
      data_end_ = std::max(data_end_, saved.offset + saved.fields.back().offset + saved.fields.back().size());
  }
}

Decoded StructFinder::decode(std::string_view data) const {
  Decoded decoded;
  for (const FieldInfo& layout : structs_) {
    std::string name = structs_.size() == 1 ? layout.name_ : layout.class_name;
    if (decoded.fields.find(name) != nullptr) name += fmt::format("@{}", layout.offset);
    Value value = value_of(layout, data, layout.offset, name, decoded.cubes);
    if (name.empty()) {
      decoded.fields = std::move(value);
    } else if (!value.is_null()) {
      decoded.fields.add(name, std::move(value));
    }
  }
  return decoded;
}

}  // namespace tilingcalc
