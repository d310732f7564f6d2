#include "graph/types.h"

#include "graph/utils/type_utils.h"

namespace ge {

int64_t GetSizeInBytes(int64_t element_count, DataType data_type) {
  const int size = GetSizeByDataType(data_type);
  if (element_count < 0 || size < 0) return -1;
  const bool in_bits = size > kDataTypeSizeBitOffset;
  int64_t product = 0;
  if (__builtin_mul_overflow(element_count, in_bits ? size - kDataTypeSizeBitOffset : size, &product)) return -1;
  return in_bits ? product / kBitNumOfOneByte + (product % kBitNumOfOneByte != 0 ? 1 : 0) : product;
}

const char_t* GetFormatName(Format format) {
  switch (GetPrimaryFormat(format)) {
#define X(name) \
  case FORMAT_##name: return #name;
    TILINGCALC_GE_FORMATS(X)
#undef X
    default: return "RESERVED";
  }
}

bool TypeUtils::GetDataTypeLength(DataType data_type, uint32_t& length) {
  const int size = data_type == DT_STRING || data_type == DT_STRING_REF ? 16 : GetSizeByDataType(data_type);
  if (size >= 0) length = static_cast<uint32_t>(size);
  return size >= 0;
}

std::string TypeUtils::DataTypeToSerialString(DataType data_type) {
  switch (data_type) {
#define X(name, number, size) \
  case DT_##name: return "DT_" #name;
    TILINGCALC_GE_DATA_TYPES(X)
#undef X
    default: return "UNDEFINED";
  }
}

DataType TypeUtils::SerialStringToDataType(const std::string& str) {
  for (uint32_t number = 0; number < DT_MAX; ++number) {
    if (str.starts_with("DT_") && DataTypeToSerialString(static_cast<DataType>(number)) == str) {
      return static_cast<DataType>(number);
    }
  }
  return DT_UNDEFINED;
}

Format TypeUtils::SerialStringToFormat(const std::string& str) {
  for (int number = 0; number < FORMAT_END; ++number) {
    if (str == GetFormatName(static_cast<Format>(number))) return static_cast<Format>(number);
  }
  return FORMAT_RESERVED;
}

}  // namespace ge
