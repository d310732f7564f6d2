// Names and lengths of element types and formats.
#pragma once

#include <map>
#include <string>
#include <unordered_set>

#include "graph/ascend_string.h"
#include "graph/ge_error_codes.h"
#include "graph/types.h"

namespace ge {

class TypeUtils {
 public:
  // False, with `length` untouched, for a type without a size.
  static bool GetDataTypeLength(DataType data_type, uint32_t& length);

  static std::string DataTypeToSerialString(DataType data_type);
  static std::string FormatToSerialString(Format format) { return GetFormatName(format); }
  static DataType SerialStringToDataType(const std::string& str);
  static Format SerialStringToFormat(const std::string& str);

  static AscendString DataTypeToAscendString(DataType data_type) { return DataTypeToSerialString(data_type).c_str(); }
  static AscendString FormatToAscendString(Format format) { return GetFormatName(format); }
  static DataType AscendStringToDataType(const AscendString& str) { return SerialStringToDataType(str.GetString()); }
  static Format AscendStringToFormat(const AscendString& str) { return SerialStringToFormat(str.GetString()); }
};

}  // namespace ge
