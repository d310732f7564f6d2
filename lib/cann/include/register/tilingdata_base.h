// The macros that define a tiling struct with set_ and get_ accessors, in the vendor's byte layout:
// fields in order, a scalar or an array aligned to its element, a nested struct to 8, and the whole rounded up to 8.
// Unlike the vendor's, these structs can be copied, and an array's getter keeps its length, so an index can be checked.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <map>
#include <memory>
#include <string>
#include <type_traits>
#include <vector>

#include "graph/ascend_string.h"

namespace optiling {

// How a field's bytes are read. This enum is tilingcalc's own, as is the struct after it.
enum class FieldElementKind : uint8_t { kUnsigned, kSigned, kFloat, kBool, kOpaque, kPadding };

struct FieldElementType {
  FieldElementKind kind = FieldElementKind::kOpaque;
  size_t size = 0;

  template <typename T>
  static constexpr FieldElementType of() {
    if constexpr (std::is_enum_v<T>) return of<std::underlying_type_t<T>>();
    if (std::is_same_v<T, bool>) return {FieldElementKind::kBool, sizeof(T)};
    if (std::is_floating_point_v<T>) return {FieldElementKind::kFloat, sizeof(T)};
    if (std::is_integral_v<T>)
      return {std::is_signed_v<T> ? FieldElementKind::kSigned : FieldElementKind::kUnsigned, sizeof(T)};
    return {FieldElementKind::kOpaque, sizeof(T)};
  }
};

// What a checked setter was given, before it was narrowed to the field's type, and where.
template <typename Field>
struct GivenValue {
  template <typename Given, typename = std::enable_if_t<std::is_convertible_v<Given, Field>>>
  GivenValue(Given given, const char* calling_file = __builtin_FILE(), int calling_line = __builtin_LINE())
      : narrowed(static_cast<Field>(given)),
        type(FieldElementType::of<Given>()),
        file(calling_file),
        line(calling_line) {
    if constexpr (std::is_arithmetic_v<Given>) number = given;
  }

  Field narrowed;
  long double number = 0;
  FieldElementType type;
  const char* file;
  int line;
};

struct FieldInfo {
  FieldInfo(const char* dtype, const char* name) : dtype_(dtype), name_(name), classType_("0") {}
  FieldInfo(const char* dtype, const char* name, size_t arrSize)
      : dtype_(dtype), name_(name), arrSize_(arrSize), classType_("1") {}
  FieldInfo(const char* dtype, const char* name, const char* structType, size_t structSize)
      : dtype_(dtype), name_(name), structType_(structType), structSize_(structSize), classType_("2") {}

  const char* dtype_;
  const char* name_;
  size_t arrSize_ = 0;
  const char* structType_ = "";
  size_t structSize_ = 0;
  const char* classType_;

  // The rest is tilingcalc's own.
  bool is_array() const { return classType_[0] == '1'; }
  bool is_struct() const { return classType_[0] == '2'; }
  size_t size() const { return is_struct() ? structSize_ : element.size * (is_array() ? arrSize_ : 1); }
  size_t offset = 0;
  FieldElementType element;
  // A struct's class, which `structType_` may name in another way, and its fields without the padding.
  const char* class_name = "";
  std::vector<FieldInfo> fields;
};

class TilingDef {
 public:
  size_t GetDataSize() const { return data_size_; }
  const char* GetTilingClassName() const { return class_name_; }
  std::vector<FieldInfo> GetFieldInfo() const { return field_info_; }

  // Does not set the context's data size. Does nothing for a struct on an external buffer, as a nested one is.
  void SaveToBuffer(void* pdata, size_t capacity) const;
  // Later writes go to this buffer. Earlier values are not carried over.
  void SetDataPtr(void* dataPtr);

  // tilingcalc's own: describes this whole struct as a field.
  FieldInfo as_tiling_field(const char* type = "", const char* name = "") const;

 protected:
  // Follows a nested struct, and points it into the bytes of its owner, also when that is a copy.
  class MemberLink {
   public:
    MemberLink(TilingDef& owner, TilingDef& member, size_t offset);
    MemberLink(const MemberLink& other);
    MemberLink& operator=(const MemberLink&) { return *this; }  // NOLINT(bugprone-unhandled-self-assignment)

   private:
    TilingDef *owner_, *member_;
  };

  TilingDef() = default;
  // A copy owns its bytes; assignment writes to wherever this struct's are.
  TilingDef(const TilingDef& other);
  TilingDef& operator=(const TilingDef& other);
  ~TilingDef() = default;

  // Returns the field's offset.
  size_t add_tiling_field(FieldInfo field, FieldElementType element, const char* padding_name);
  void finish_tiling_fields(const char* class_name, const char* padding_name);
  // Tells `tilingcalc run` when an integer field cannot hold the value that its setter was given.
  template <typename Field>
  Field checked_value(const char* field, const GivenValue<Field>& given) const {
    check_width(field, FieldElementType::of<Field>(), given.number, given.type, given.file, given.line);
    return given.narrowed;
  }

  uint8_t* tiling_bytes() const {
    if (parent_ != nullptr) return parent_->tiling_bytes() + offset_in_parent_;
    return external_ != nullptr ? external_ : reinterpret_cast<uint8_t*>(own_.data());
  }

 private:
  void check_width(const char* field, FieldElementType type, long double value, FieldElementType given,
                   const char* file, int line) const;
  void pad_to(size_t alignment, const char* padding_name);

  const char* class_name_ = "";
  std::vector<FieldInfo> field_info_;
  size_t data_size_ = 0;

  // The bytes are the parent's, or else external, or else our own.
  const TilingDef* parent_ = nullptr;
  size_t offset_in_parent_ = 0;
  uint8_t* external_ = nullptr;
  mutable std::vector<uint64_t> own_;
  bool is_external_ = false;
};

using TilingDataConstructor = std::shared_ptr<TilingDef> (*)();

// The struct of each operator, and of each "Op_key".
class CTilingDataClassFactory {
 public:
  static CTilingDataClassFactory& GetInstance();

  // The first registration of a name wins.
  bool RegisterTilingData(const char* op_type, TilingDataConstructor constructor);
  std::shared_ptr<TilingDef> CreateTilingDataInstance(const char* op_type) const;

 private:
  std::map<std::string, TilingDataConstructor> constructors_;
};

}  // namespace optiling

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names.
#define BEGIN_TILING_DATA_DEF(class_name)                                 \
  class class_name : public ::optiling::TilingDef {                       \
   public:                                                                \
    class_name() { finish_tiling_fields(#class_name, #class_name "PH"); } \
    explicit class_name(void* external_buffer) : class_name() { SetDataPtr(external_buffer); }

// A field has the vendor's setter, unless `tilingcalc run --source` asks for one of the two forms that check a value.
// The first is an overload, so it keeps the vendor's signature. The second is for code that takes a setter's address
// without naming its type, or has C linkage, which no template may have.
#define TILINGCALC_PLAIN_SETTER(data_type, field_name) \
  void set_##field_name(data_type new_value) { field_name##_store_(new_value); }
#define TILINGCALC_OVERLOADED_SETTER(data_type, field_name)                                                  \
  TILINGCALC_PLAIN_SETTER(data_type, field_name)                                                             \
  template <typename GivenType, typename FieldType = data_type,                                              \
            typename = std::enable_if_t<std::is_arithmetic_v<GivenType> && std::is_arithmetic_v<FieldType>>> \
  void set_##field_name(GivenType new_value, const char* calling_file = __builtin_FILE(),                    \
                        int calling_line = __builtin_LINE()) {                                               \
    field_name##_store_(checked_value<FieldType>(#field_name, {new_value, calling_file, calling_line}));     \
  }
#define TILINGCALC_SINGLE_SETTER(data_type, field_name)            \
  void set_##field_name(::optiling::GivenValue<data_type> given) { \
    field_name##_store_(checked_value(#field_name, given));        \
  }
#ifndef TILINGCALC_SETTER
#define TILINGCALC_SETTER TILINGCALC_PLAIN_SETTER
#endif

#define TILING_DATA_FIELD_DEF(data_type, field_name)                                   \
 public:                                                                               \
  TILINGCALC_SETTER(data_type, field_name)                                             \
  data_type get_##field_name() const { return field_name##_value_; }                   \
                                                                                       \
 private:                                                                              \
  void field_name##_store_(data_type new_value) {                                      \
    field_name##_value_ = new_value;                                                   \
    std::memcpy(tiling_bytes() + field_name##_offset_, &new_value, sizeof(data_type)); \
  }                                                                                    \
  data_type field_name##_value_{};                                                     \
  size_t field_name##_offset_ =                                                        \
      add_tiling_field({#data_type, #field_name}, ::optiling::FieldElementType::of<data_type>(), #field_name "PH");

#define TILING_DATA_FIELD_DEF_ARR(arr_type, arr_size, field_name)                                         \
 public:                                                                                                  \
  void set_##field_name(const arr_type* new_values) {                                                     \
    if (new_values != nullptr)                                                                            \
      std::memmove(tiling_bytes() + field_name##_offset_, new_values, sizeof(arr_type) * (arr_size));     \
  }                                                                                                       \
  auto& get_##field_name() const {                                                                        \
    return *reinterpret_cast<arr_type(*)[arr_size]>(tiling_bytes() + field_name##_offset_);               \
  }                                                                                                       \
                                                                                                          \
 private:                                                                                                 \
  size_t field_name##_offset_ = add_tiling_field({#arr_type, #field_name, static_cast<size_t>(arr_size)}, \
                                                 ::optiling::FieldElementType::of<arr_type>(), #field_name "PH");

#define TILING_DATA_FIELD_DEF_STRUCT(struct_type, field_name) \
 public:                                                      \
  struct_type field_name;                                     \
                                                              \
 private:                                                     \
  MemberLink field_name##_link_{                              \
      *this, field_name,                                      \
      add_tiling_field(field_name.as_tiling_field(#struct_type, #field_name), {}, #field_name "PH")};

// clang-format off
#define END_TILING_DATA_DEF };
// clang-format on

#define REGISTER_TILING_DATA_CLASS(op_type, class_name)                      \
  [[maybe_unused]] static const bool tiling_class_##op_type##class_name =    \
      ::optiling::CTilingDataClassFactory::GetInstance().RegisterTilingData( \
          #op_type, []() -> std::shared_ptr<::optiling::TilingDef> { return std::make_shared<class_name>(); });
// NOLINTEND(bugprone-macro-parentheses)
