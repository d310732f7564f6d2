// Builds the context for a tiling function. Pointers are borrowed, and some are written through despite `const`.
#pragma once

#include "base/context_builder/op_context_builder_base.h"
#include "exe_graph/runtime/tiling_context.h"

namespace gert {

class OpTilingContextBuilder : public OpContextBuilderBase<OpTilingContextBuilder> {
 public:
  OpTilingContextBuilder() = default;
  ~OpTilingContextBuilder() override = default;

  using OpContextBuilderBase::InputTensors;
  using OpContextBuilderBase::OutputTensors;

  OpTilingContextBuilder& CompileInfo(const void* compile_info) { return borrow(parts_.compile_info, compile_info); }
  OpTilingContextBuilder& PlatformInfo(const void* platform_info) {
    return borrow(parts_.platform_info, platform_info);
  }
  OpTilingContextBuilder& Workspace(const ContinuousVector* workspace) { return borrow(parts_.workspaces, workspace); }
  OpTilingContextBuilder& SimtBlockDim(const Dim3* block_dim) { return borrow(parts_.simt_block_dim, block_dim); }
  OpTilingContextBuilder& SimtGridDim(const Dim3* grid_dim) { return borrow(parts_.simt_grid_dim, grid_dim); }

  // Of these two the later call wins. With a deleter, the buffer is freed when the builder and its holders are gone.
  OpTilingContextBuilder& TilingData(const gert::TilingData* tiling_data, void (*deleter)(void*) = nullptr);
  OpTilingContextBuilder& TilingDataSize(size_t tiling_data_size);

  // 0 to 1, and 0 to 3. Other values are logged and ignored.
  OpTilingContextBuilder& Deterministic(int32_t deterministic);
  OpTilingContextBuilder& DeterministicLevel(int32_t deterministic_level);

  // Logs, and gives an empty holder, when a name, the ports, the platform or the compile info is missing.
  // It may be called again.
  ContextHolder<TilingContext> Build();

 private:
  TilingParts parts_;
  std::shared_ptr<void> owned_data_;
  std::optional<size_t> data_capacity_;
};

}  // namespace gert
