// What an operator's tiling function reads its shapes from and writes its results to.
#pragma once

#include <optional>

#include "exe_graph/runtime/continuous_vector.h"
#include "exe_graph/runtime/extended_kernel_context.h"
#include "exe_graph/runtime/tiling_data.h"
#include "platform/platform_infos_def.h"

namespace gert {

struct Dim3 {
  Dim3(uint32_t x_size = 1, uint32_t y_size = 1, uint32_t z_size = 1) : x(x_size), y(y_size), z(z_size) {}

  uint32_t x, y, z;
};

// What a context borrows beside its tensors. This struct is tilingcalc's own, as is the next.
struct TilingParts {
  const void* compile_info = nullptr;
  fe::PlatFormInfos* platform_info = nullptr;
  TilingData* tiling_data = nullptr;
  ContinuousVector* workspaces = nullptr;
  Dim3* simt_block_dim = nullptr;
  Dim3* simt_grid_dim = nullptr;
  int32_t deterministic = 0;
  int32_t deterministic_level = 0;
};

// Each is empty until its setter is called.
struct TilingResults {
  std::optional<uint64_t> tiling_key;
  std::optional<uint32_t> block_dim;
  std::optional<uint32_t> aicpu_block_dim;
  std::optional<uint32_t> local_memory_size;
  std::optional<uint32_t> schedule_mode;
  std::optional<int32_t> tiling_cond;
  std::optional<bool> need_atomic;
  std::optional<Dim3> simt_block_dim;
  std::optional<Dim3> simt_grid_dim;
  // Where GetWorkspaceSizes was last called, for a finding about a size.
  const char* workspace_file = "";
  int workspace_line = 0;
};

class TilingContext : public InputTensorContext {
 public:
  // Code that must also build with CANN makes one with OpTilingContextBuilder.
  TilingContext(ComputeNodeInfo node, std::vector<Tensor*> inputs, std::vector<Tensor*> outputs,
                const TilingParts& parts)
      : InputTensorContext(std::move(node), std::move(inputs)), outputs_(std::move(outputs)), parts_(parts) {
    outputs_.resize(GetComputeNodeOutputNum());
  }

  const StorageShape* GetInputShape(size_t index) const { return shape_of(GetInputTensor(index)); }
  const StorageShape* GetRequiredInputShape(size_t ir_index) const { return GetDynamicInputShape(ir_index, 0); }
  const StorageShape* GetOptionalInputShape(size_t ir_index) const { return GetDynamicInputShape(ir_index, 0); }
  const StorageShape* GetDynamicInputShape(size_t ir_index, size_t relative_index) const {
    return shape_of(GetDynamicInputTensor(ir_index, relative_index));
  }
  const StorageShape* GetOutputShape(size_t index) const { return shape_of(output(index)); }

  fe::PlatFormInfos* GetPlatformInfo() const { return parts_.platform_info; }
  const void* GetCompileInfo() const { return parts_.compile_info; }
  template <typename T>
  const T* GetCompileInfo() const {
    return static_cast<const T*>(parts_.compile_info);
  }
  int32_t GetDeterministic() const { return parts_.deterministic; }
  int32_t GetDeterministicLevel() const { return parts_.deterministic_level; }

  ge::graphStatus SetTilingKey(uint64_t tiling_key) { return store(results_.tiling_key, tiling_key); }
  uint64_t GetTilingKey() const { return results_.tiling_key.value_or(0); }
  ge::graphStatus SetBlockDim(uint32_t block_dim) { return store(results_.block_dim, block_dim); }
  uint32_t GetBlockDim() const { return results_.block_dim.value_or(0); }
  ge::graphStatus SetAicpuBlockDim(uint32_t block_dim) { return store(results_.aicpu_block_dim, block_dim); }
  uint32_t GetAicpuBlockDim() const { return results_.aicpu_block_dim.value_or(0); }
  ge::graphStatus SetLocalMemorySize(uint32_t size) { return store(results_.local_memory_size, size); }
  uint32_t GetLocalMemorySize() const { return results_.local_memory_size.value_or(0); }
  ge::graphStatus SetScheduleMode(uint32_t schedule_mode) { return store(results_.schedule_mode, schedule_mode); }
  uint32_t GetScheduleMode() const { return results_.schedule_mode.value_or(0); }
  ge::graphStatus SetTilingCond(int32_t tiling_cond) { return store(results_.tiling_cond, tiling_cond); }
  int32_t GetTilingCond() const { return results_.tiling_cond.value_or(0); }
  ge::graphStatus SetNeedAtomic(bool atomic) { return store(results_.need_atomic, atomic); }
  bool NeedAtomic() const { return results_.need_atomic.value_or(false); }

  // Newer names for three of those.
  ge::graphStatus SetSimdNumBlocks(uint32_t num_blocks) { return SetBlockDim(num_blocks); }
  uint32_t GetSimdNumBlocks() const { return GetBlockDim(); }
  ge::graphStatus SetAicpuNumBlocks(uint32_t num_blocks) { return SetAicpuBlockDim(num_blocks); }
  uint32_t GetAicpuNumBlocks() const { return GetAicpuBlockDim(); }
  ge::graphStatus SetDynUBufSize(uint32_t size) { return SetLocalMemorySize(size); }
  uint32_t GetDynUBufSize() const { return GetLocalMemorySize(); }

  // These fail, and give null, when the context was built without a place for them.
  ge::graphStatus SetSimtBlockDim(const Dim3& dim) {
    return store(parts_.simt_block_dim, results_.simt_block_dim, dim);
  }
  ge::graphStatus SetSimtGridDim(const Dim3& dim) { return store(parts_.simt_grid_dim, results_.simt_grid_dim, dim); }
  const Dim3* GetSimtBlockDim() const { return parts_.simt_block_dim; }
  const Dim3* GetSimtGridDim() const { return parts_.simt_grid_dim; }

  TilingData* GetRawTilingData() { return parts_.tiling_data; }
  // Sets the data size to T's. T is not constructed. Null when it does not fit.
  template <typename T>
  T* GetTilingData() {
    TilingData* data = GetRawTilingData();
    if (data == nullptr || data->GetCapacity() < sizeof(T)) return nullptr;
    data->SetDataSize(sizeof(T));
    return static_cast<T*>(data->GetData());
  }

  // Sets the number of workspaces and returns their sizes, to be filled. Null when there is no room for so many.
  size_t* GetWorkspaceSizes(size_t workspace_count, const char* file = __builtin_FILE(), int line = __builtin_LINE()) {
    results_.workspace_file = file;
    results_.workspace_line = line;
    ContinuousVector* sizes = parts_.workspaces;
    if (sizes == nullptr || sizes->SetSize(workspace_count) != ge::GRAPH_SUCCESS) return nullptr;
    return static_cast<size_t*>(sizes->MutableData());
  }
  size_t GetWorkspaceNum() const { return parts_.workspaces != nullptr ? parts_.workspaces->GetSize() : 0; }

  // NOLINTBEGIN(bugprone-macro-parentheses): the arguments are lists of parameters.
#define TILINGCALC_VIEW_GETTERS(Kind, parameters, tensor)                                                          \
  bool Kind##IsView parameters const { return is_view(tensor); }                                                   \
  const Stride* Get##Kind##Stride parameters const { return tensor != nullptr ? tensor->view_stride() : nullptr; } \
  int64_t Get##Kind##Offset parameters const { return tensor != nullptr ? tensor->view_offset() : -1; }
  // NOLINTEND(bugprone-macro-parentheses)
  TILINGCALC_VIEW_GETTERS(Input, (size_t index), GetInputTensor(index))
  TILINGCALC_VIEW_GETTERS(Output, (size_t index), output(index))
  TILINGCALC_VIEW_GETTERS(OptionalInput, (size_t ir_index), GetOptionalInputTensor(ir_index))
  TILINGCALC_VIEW_GETTERS(RequiredInput, (size_t ir_index), GetRequiredInputTensor(ir_index))
  TILINGCALC_VIEW_GETTERS(DynamicInput, (size_t ir_index, size_t index), GetDynamicInputTensor(ir_index, index))
#undef TILINGCALC_VIEW_GETTERS

  // tilingcalc's own.
  const TilingResults& results() const { return results_; }

 private:
  const Tensor* output(size_t index) const { return index < outputs_.size() ? outputs_[index] : nullptr; }
  static bool is_view(const Tensor* tensor) {
    return tensor != nullptr && tensor->view_stride() != nullptr && tensor->view_stride()->GetDimNum() > 0;
  }
  static const StorageShape* shape_of(const Tensor* tensor) {
    return tensor != nullptr ? &tensor->GetShape() : nullptr;
  }

  template <typename T>
  static ge::graphStatus store(std::optional<T>& result, const T& value) {
    result = value;
    return ge::GRAPH_SUCCESS;
  }
  static ge::graphStatus store(Dim3* place, std::optional<Dim3>& result, const Dim3& value) {
    return place != nullptr ? store(result, *place = value) : ge::GRAPH_FAILED;
  }

  std::vector<Tensor*> outputs_;
  TilingParts parts_;
  TilingResults results_;
};

}  // namespace gert
