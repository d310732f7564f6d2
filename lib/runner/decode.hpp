// Gives raw tiling data its field names back, from the macro-defined structs that were saved into it.
#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "exe_graph/runtime/tiling_context.h"
#include "register/tilingdata_base.h"
#include "tilingcalc/core/value.hpp"

namespace tilingcalc {

// A TCubeTiling in the data.
struct CubePlace {
  std::string name;
  size_t offset = 0;
};

struct Decoded {
  // One struct's fields, or several structs by class name. Null for none. Fields past the data's end are left out.
  Value fields;
  std::vector<CubePlace> cubes;
};

// Finds the structs that are put in a context's tiling data.
class StructFinder {
 public:
  explicit StructFinder(std::string op_type) : op_type_(std::move(op_type)) {}

  // This is for TilingScope::on_struct_saved.
  void see(const optiling::TilingDef& data, const void* address);
  // Of the struct that is registered for the operator, or 0.
  size_t registered_size() const;
  // Call once, after the tiling function. If it was seen to save nothing, the registered struct stands in, provided
  // that it has the data's size.
  void settle(gert::TilingContext& context);
  // Where the last field ends, or the last byte of the data's buffer that is not 0.
  size_t data_end() const { return data_end_; }
  Decoded decode(std::string_view data) const;

 private:
  // A struct of one of the other tiling APIs, where that filled it and with the bytes that it left there.
  struct Filled {
    optiling::FieldInfo layout;
    uintptr_t address;
    std::string bytes;
  };

  void place_filled(const gert::TilingData& data);

  std::string op_type_;
  // The newest comes first.
  std::deque<Filled> filled_;
  std::map<uintptr_t, optiling::FieldInfo> seen_;
  // By offset.
  std::vector<optiling::FieldInfo> structs_;
  size_t data_end_ = 0;
};

}  // namespace tilingcalc
