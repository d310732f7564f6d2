// An operator's attributes, by position. The vendor's carry no type, so a read as the wrong one silently gives other
// bytes. Ours give those bytes too where that is safe, and remember the slip so that it can be reported.
#pragma once

#include <string>
#include <type_traits>
#include <vector>

#include "exe_graph/runtime/continuous_vector.h"
#include "exe_graph/runtime/tensor.h"

namespace gert {

enum class AttrKind : uint8_t {
  kBool,
  kInt,
  kFloat,
  kString,
  kListBool,
  kListInt,
  kListFloat,
  kListString,
  kListListInt,
  // Only ways to read one.
  kListListFloat,
  kAnyList,
  kOther,
};

const char* AttrKindName(AttrKind kind);

// How a C++ type reads an attribute. Size 0 is an untyped read.
struct AttrRead {
  AttrKind kind;
  size_t size;
  bool is_signed;
  const char* name;

  template <typename T>
  static constexpr AttrRead as() {
    using std::is_same_v;
    if constexpr (std::is_void_v<T>) {
      return {AttrKind::kOther, 0, false, ""};
    } else if constexpr ((std::is_integral_v<T> || std::is_enum_v<T>)&&!is_same_v<T, bool> && !is_same_v<T, char>) {
      const char* name = sizeof(T) >= 8 ? "int" : std::is_unsigned_v<T> ? "a narrower unsigned int" : "a narrower int";
      return {AttrKind::kInt, sizeof(T), !std::is_unsigned_v<T>, name};
    } else {
      const auto of = [](AttrKind read, const char* label) { return AttrRead{read, sizeof(T), false, label}; };
      if (is_same_v<T, bool>) return of(AttrKind::kBool, "bool");
      if (is_same_v<T, float>) return of(AttrKind::kFloat, "float");
      if (is_same_v<T, char>) return of(AttrKind::kString, "string");
      if (is_same_v<T, ContinuousVector>) return of(AttrKind::kAnyList, "a list");
      if (is_same_v<T, ContinuousVectorVector>) return of(AttrKind::kListListInt, "a list of lists");
      if (is_same_v<T, TypedContinuousVector<float>>) return of(AttrKind::kListFloat, "list_float");
      if (is_same_v<T, TypedContinuousVector<char>>) return of(AttrKind::kListString, "list_string");
      if (is_same_v<T, TypedContinuousVector<int64_t>> || is_same_v<T, TypedContinuousVector<uint64_t>>) {
        return of(AttrKind::kListInt, "list_int");
      }
      if (is_same_v<T, TypedContinuousVector<bool>> || is_same_v<T, TypedContinuousVector<uint8_t>>) {
        return of(AttrKind::kListBool, "list_bool");
      }
      if (std::is_base_of_v<ContinuousVector, T>) return of(AttrKind::kOther, "a list of another element type");
      return of(AttrKind::kOther, is_same_v<T, double> ? "double" : "another type");
    }
  }
};

class RuntimeAttrs {
 public:
  size_t GetAttrNum() const { return entries_.size(); }

  // Each is null for an index out of range.
  template <typename T>
  const T* GetAttrPointer(size_t index) const {
    constexpr AttrRead kRead = AttrRead::as<std::remove_cv_t<T>>();
    constexpr bool kIsList = std::is_base_of_v<ContinuousVector, T>;
    const void* address = read(index, kRead);
    // A list of any element type must at least be a list.
    if (kIsList && kRead.kind == AttrKind::kOther) address = read(index, AttrRead::as<ContinuousVector>());
    return static_cast<const T*>(address);
  }
  const bool* GetBool(size_t index) const { return GetAttrPointer<bool>(index); }
  const int64_t* GetInt(size_t index) const { return GetAttrPointer<int64_t>(index); }
  const float* GetFloat(size_t index) const { return GetAttrPointer<float>(index); }
  const char* GetStr(size_t index) const { return GetAttrPointer<char>(index); }
  const Tensor* GetTensor(size_t index) const { return GetAttrPointer<Tensor>(index); }
  const TypedContinuousVector<int64_t>* GetListInt(size_t index) const {
    return GetAttrPointer<TypedContinuousVector<int64_t>>(index);
  }
  const TypedContinuousVector<float>* GetListFloat(size_t index) const {
    return GetAttrPointer<TypedContinuousVector<float>>(index);
  }
  const ContinuousVectorVector* GetListListInt(size_t index) const {
    return GetAttrPointer<ContinuousVectorVector>(index);
  }
  const ContinuousVectorVector* GetListListFloat(size_t index) const {
    const AttrRead as_floats{AttrKind::kListListFloat, sizeof(ContinuousVectorVector), false, "list_list_float"};
    return static_cast<const ContinuousVectorVector*>(read(index, as_floats));
  }

  // The rest is tilingcalc's own.
  void append(bool value) { add(AttrKind::kBool, &value, sizeof value); }
  void append(int64_t value) { add(AttrKind::kInt, &value, sizeof value); }
  void append(float value) { add(AttrKind::kFloat, &value, sizeof value); }
  void append(const std::string& value) { add(AttrKind::kString, value.data(), value.size()); }
  void append(const std::vector<bool>& values);
  void append(const std::vector<int64_t>& values) { add_list(AttrKind::kListInt, values); }
  void append(const std::vector<float>& values) { add_list(AttrKind::kListFloat, values); }
  void append(const std::vector<std::string>& values);
  void append(const std::vector<std::vector<int64_t>>& lists);

  // kOther for an index out of range.
  AttrKind kind_of(size_t index) const { return index < entries_.size() ? entries_[index].kind : AttrKind::kOther; }
  // The wrong type that the attribute was last read as, or null.
  const char* misread_as(size_t index) const { return index < entries_.size() ? entries_[index].misread_as : nullptr; }

 private:
  struct Entry {
    AttrKind kind;
    size_t start;  // in words_
    mutable const char* misread_as = nullptr;
  };

  // `count` is a list's number of elements.
  void add(AttrKind kind, const void* bytes, size_t size, size_t count = 0);
  template <typename T>
  void add_list(AttrKind kind, const std::vector<T>& values) {
    add(kind, values.data(), values.size() * sizeof(T), values.size());
  }
  void put(const void* bytes, size_t size, size_t room = 0);
  void put_list(const void* bytes, size_t size, size_t count);
  const void* read(size_t index, const AttrRead& read) const;

  std::vector<Entry> entries_;
  std::vector<uint64_t> words_;
};

}  // namespace gert
