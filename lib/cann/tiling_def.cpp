#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <mutex>

#include "register/tilingdata_base.h"
#include "tilingcalc/cann/tiling_scope.hpp"
#include "toolchain/slog.h"

namespace {

constexpr size_t kStructAlignment = 8;

std::mutex factory_mutex;

void tell_scope(const optiling::TilingDef& data, const void* address) {
  const tilingcalc::TilingScope* scope = tilingcalc::TilingScope::current();
  if (scope != nullptr && scope->on_struct_saved && address != nullptr) scope->on_struct_saved(data, address);
}

// In a copy of an object, a part lies as far from `copy` as it does from `original` in the object itself.
optiling::TilingDef& part_of_copy(optiling::TilingDef* part, const void* original, void* copy) {
  const std::ptrdiff_t distance = reinterpret_cast<const char*>(part) - static_cast<const char*>(original);
  return *reinterpret_cast<optiling::TilingDef*>(static_cast<char*>(copy) + distance);
}

}  // namespace

namespace optiling {

TilingDef::TilingDef(const TilingDef& other)
    : class_name_(other.class_name_),
      field_info_(other.field_info_),
      data_size_(other.data_size_),
      own_(other.data_size_ / sizeof(uint64_t)) {
  *this = other;
}

TilingDef& TilingDef::operator=(const TilingDef& other) {
  const size_t size = std::min(data_size_, other.data_size_);
  if (this != &other && size > 0) std::memmove(tiling_bytes(), other.tiling_bytes(), size);
  return *this;
}

void TilingDef::SaveToBuffer(void* pdata, size_t capacity) const {
  if (is_external_) return;
  if (pdata == nullptr || capacity < data_size_) {
    tilingcalc::slog::print(DLOG_ERROR, "SaveToBuffer", "%s takes %zu bytes, but the buffer has %zu", class_name_,
                            data_size_, pdata != nullptr ? capacity : 0);
    return;
  }
  if (data_size_ > 0) std::memcpy(pdata, tiling_bytes(), data_size_);
  tell_scope(*this, pdata);
}

void TilingDef::SetDataPtr(void* dataPtr) {
  is_external_ = true;
  parent_ = nullptr;
  external_ = static_cast<uint8_t*>(dataPtr);
  tell_scope(*this, dataPtr);
}

void TilingDef::check_width(const char* field, FieldElementType type, long double value, FieldElementType given,
                            const char* file, int line) const {
  // An unsigned value this close to the top of its type is a small negative number that has wrapped.
  constexpr long double kWrappedReach = 1 << 20;
  const tilingcalc::TilingScope* scope = tilingcalc::TilingScope::current();
  const bool is_signed = type.kind == FieldElementKind::kSigned;
  if (scope == nullptr || !scope->on_value_too_wide || (!is_signed && type.kind != FieldElementKind::kUnsigned)) return;
  const int bits = 8 * static_cast<int>(type.size);
  const long double span = std::ldexp(1.0L, bits), given_span = std::ldexp(1.0L, 8 * static_cast<int>(given.size));
  // A negative number keeps all of its bits in an unsigned field too, where it serves as a marker.
  const auto fits = [&](long double number) { return number >= -span / 2 && number < (is_signed ? span / 2 : span); };
  const bool has_wrapped = given.kind == FieldElementKind::kUnsigned &&
                           given_span - value <= (given.size < sizeof(uint32_t) ? 1 : kWrappedReach);
  if (fits(value) || (has_wrapped && fits(value - given_span))) return;
  scope->on_value_too_wide(fmt::format("stored {:.0f} in the {}int{}_t field {} of {}, which cannot hold it", value,
                                       is_signed ? "" : "u", bits, field, class_name_),
                           file, line);
}

void TilingDef::pad_to(size_t alignment, const char* padding_name) {
  const size_t gap = (alignment - data_size_ % alignment) % alignment;
  if (gap == 0) return;
  FieldInfo padding("uint8_t", padding_name, gap);
  padding.offset = data_size_;
  padding.element = {FieldElementKind::kPadding, 1};
  field_info_.push_back(padding);
  data_size_ += gap;
}

size_t TilingDef::add_tiling_field(FieldInfo field, FieldElementType element, const char* padding_name) {
  pad_to(field.is_struct() ? kStructAlignment : element.size, padding_name);
  field.offset = data_size_;
  field.element = element;
  data_size_ += field.size();
  return field_info_.emplace_back(std::move(field)).offset;
}

FieldInfo TilingDef::as_tiling_field(const char* type, const char* name) const {
  FieldInfo whole("struct", name, type, data_size_);
  whole.class_name = class_name_;
  std::ranges::copy_if(field_info_, std::back_inserter(whole.fields),
                       [](const FieldInfo& field) { return field.element.kind != FieldElementKind::kPadding; });
  return whole;
}

void TilingDef::finish_tiling_fields(const char* class_name, const char* padding_name) {
  class_name_ = class_name;
  pad_to(kStructAlignment, padding_name);
  own_.resize(data_size_ / sizeof(uint64_t));
}

TilingDef::MemberLink::MemberLink(TilingDef& owner, TilingDef& member, size_t offset)
    : owner_(&owner), member_(&member) {
  member.is_external_ = true;
  member.parent_ = &owner;
  member.offset_in_parent_ = offset;
}

TilingDef::MemberLink::MemberLink(const MemberLink& other)
    : MemberLink(part_of_copy(other.owner_, &other, this), part_of_copy(other.member_, &other, this),
                 other.member_->offset_in_parent_) {}

CTilingDataClassFactory& CTilingDataClassFactory::GetInstance() {
  static CTilingDataClassFactory instance;
  return instance;
}

bool CTilingDataClassFactory::RegisterTilingData(const char* op_type, TilingDataConstructor constructor) {
  const std::scoped_lock lock(factory_mutex);
  return constructors_.emplace(op_type, constructor).second;
}

std::shared_ptr<TilingDef> CTilingDataClassFactory::CreateTilingDataInstance(const char* op_type) const {
  const std::scoped_lock lock(factory_mutex);
  const auto found = constructors_.find(op_type);
  return found != constructors_.end() ? found->second() : nullptr;
}

}  // namespace optiling
