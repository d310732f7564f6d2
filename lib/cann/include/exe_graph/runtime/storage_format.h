// A tensor's format as its user sees it (origin) and as it lies in memory (storage).
#pragma once

#include "exe_graph/runtime/expand_dims_type.h"
#include "graph/types.h"

namespace gert {

struct StorageFormat {
  StorageFormat() = default;
  StorageFormat(ge::Format origin_format, ge::Format storage_format, const ExpandDimsType& expand_dims_type)
      : origin_(origin_format), storage_(storage_format), expand_(expand_dims_type) {}

  ge::Format GetOriginFormat() const { return origin_; }
  ge::Format GetStorageFormat() const { return storage_; }
  ExpandDimsType GetExpandDimsType() const { return expand_; }
  ExpandDimsType& MutableExpandDimsType() { return expand_; }
  void SetOriginFormat(ge::Format origin_format) { origin_ = origin_format; }
  void SetStorageFormat(ge::Format storage_format) { storage_ = storage_format; }
  void SetExpandDimsType(const ExpandDimsType& expand_dims_type) { expand_ = expand_dims_type; }

  bool operator==(const StorageFormat& other) const {
    return origin_ == other.origin_ && storage_ == other.storage_ && expand_ == other.expand_;
  }
  bool operator!=(const StorageFormat& other) const { return !(*this == other); }

  // tilingcalc's own.
  ge::Format& origin_format() { return origin_; }
  ge::Format& storage_format() { return storage_; }

 private:
  ge::Format origin_ = ge::FORMAT_MAX;
  ge::Format storage_ = ge::FORMAT_MAX;
  ExpandDimsType expand_;
};

// What a tensor and its description have in common: an element type and formats.
class TypedFormat {
 public:
  TypedFormat() = default;
  TypedFormat(ge::DataType data_type, const StorageFormat& format) : data_type_(data_type), format_(format) {}

  ge::DataType GetDataType() const { return data_type_; }
  const StorageFormat& GetFormat() const { return format_; }
  ge::Format GetOriginFormat() const { return format_.GetOriginFormat(); }
  ge::Format GetStorageFormat() const { return format_.GetStorageFormat(); }
  ExpandDimsType GetExpandDimsType() const { return format_.GetExpandDimsType(); }

  void SetDataType(ge::DataType data_type) { data_type_ = data_type; }
  StorageFormat& MutableFormat() { return format_; }
  void SetOriginFormat(ge::Format format) { format_.SetOriginFormat(format); }
  void SetStorageFormat(ge::Format format) { format_.SetStorageFormat(format); }
  void SetExpandDimsType(const ExpandDimsType& expand_dims_type) { format_.SetExpandDimsType(expand_dims_type); }

  // tilingcalc's own.
  ge::DataType& data_type() { return data_type_; }

 private:
  ge::DataType data_type_ = ge::DT_MAX;
  StorageFormat format_;
};

}  // namespace gert
