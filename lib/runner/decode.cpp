#include "tilingcalc/runner/decode.hpp"

#include <fmt/core.h>

#include <cmath>
#include <cstring>

#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/core/tiling.hpp"
#include "tilingcalc/op/elements.hpp"

namespace tilingcalc {
namespace {

using optiling::FieldElementKind;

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

Value value_of(const FieldLayout& layout, std::string_view data, size_t start, const std::string& path,
               std::vector<CubePlace>& cubes) {
  if (layout.type.empty()) {
    if (start + layout.size > data.size()) return {};
    if (!layout.is_array) return element_at(data.substr(start), layout.element);
    Value list = Value::list();
    for (size_t at = 0; at < layout.size; at += layout.element.size) {
      list.push(element_at(data.substr(start + at), layout.element));
    }
    return list;
  }
  if (layout.type == "TCubeTiling" && layout.size == kTilingBytes && start + kTilingBytes <= data.size()) {
    cubes.push_back({path.empty() ? layout.type : path, start});
  }
  Value object;
  for (const FieldLayout& field : layout.fields) {
    Value value = value_of(field, data, start + field.offset, path + (path.empty() ? "" : ".") + field.name, cubes);
    if (!value.is_null()) object.add(field.name, std::move(value));
  }
  return object;
}

}  // namespace

FieldLayout layout_of(const optiling::TilingDef& data) {
  FieldLayout layout{.size = data.GetDataSize(), .type = data.GetTilingClassName()};
  for (const optiling::FieldInfo& info : data.GetFieldInfo()) {
    if (info.element.kind == FieldElementKind::kPadding) continue;
    FieldLayout& field = layout.fields.emplace_back(
        info.is_struct() ? layout_of(data.tiling_member(info))
                         : FieldLayout{.size = info.element.size * (info.is_array() ? info.arrSize_ : 1),
                                       .element = info.element,
                                       .is_array = info.is_array()});
    field.name = info.name_;
    field.offset = info.offset;
  }
  return layout;
}

StructFinder::StructFinder(std::string op_type)
    : op_type_(std::move(op_type)), watch_([this](const optiling::TilingDef& data, const void* address) {
        seen_[reinterpret_cast<uintptr_t>(address)] = layout_of(data);
      }) {}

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
  if (!structs_.empty()) return;
  auto stand_in = registered(fmt::format("{}_{}", op_type_, context.GetTilingKey()));
  if (!stand_in) stand_in = registered(op_type_);
  if (stand_in && stand_in->GetDataSize() == data.GetDataSize()) structs_.push_back(layout_of(*stand_in));
}

Decoded decode(std::string_view data, const std::vector<FieldLayout>& structs) {
  Decoded decoded;
  for (const FieldLayout& layout : structs) {
    std::string name = structs.size() == 1 ? "" : layout.type;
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
