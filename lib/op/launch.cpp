#include "tilingcalc/op/launch.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/context_builder/op_tiling_context_builder.h"
#include "base/context_builder/op_tiling_parse_context_builder.h"
#include "tilingcalc/cann/platform_bridge.hpp"
#include "tilingcalc/cann/registry.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/op/node.hpp"

namespace tilingcalc {
namespace {

// As in the vendor's single-operator runtime.
constexpr size_t kWorkspaceCapacity = 20;

void note_misreads(const gert::RuntimeAttrs& attrs, std::vector<Misread>& misreads) {
  for (size_t index = 0; index < attrs.GetAttrNum(); ++index) {
    const char* read_as = attrs.misread_as(index);
    if (read_as != nullptr && std::ranges::count(misreads, index, &Misread::attribute) == 0) {
      misreads.push_back({index, read_as});
    }
  }
}

// Returns how the function failed, or nothing.
template <typename Function, typename Context>
std::string call(std::string_view name, const Function& function, Context& context, const LaunchOptions& options) {
  if (options.enter) options.enter(name);
  const ge::graphStatus status = function(&context);
  return status == ge::GRAPH_SUCCESS ? "" : fmt::format("{} returned {}", name, status_name(status));
}

void read_back(gert::TilingContext& context, LaunchResult& result) {
  result.set = context.results();
  const size_t* sizes = context.GetWorkspaceSizes(context.GetWorkspaceNum());
  result.workspace_sizes.assign(sizes, sizes + context.GetWorkspaceNum());

  const gert::TilingData& data = *context.GetRawTilingData();
  if (data.GetDataSize() <= data.GetCapacity()) {
    result.tiling_data.assign(static_cast<const char*>(data.GetData()), data.GetDataSize());
  } else if (result.ok()) {
    result.failure = fmt::format("the tiling data's size was set to {} bytes, but its buffer holds {}",
                                 data.GetDataSize(), data.GetCapacity());
  }
  note_misreads(*context.GetAttrs(), result.misreads);
}

}  // namespace

LaunchResult launch(const OpDescription& op, const ProfilePtr& platform, const std::string& compiled_json,
                    const LaunchOptions& options) {
  const gert::OpImpl* impl = find_op_impl(op.type);
  if (impl == nullptr || impl->tiling == nullptr) {
    throw InputError("no tiling function is registered for " + in_quotes(op.type));
  }
  const TensorSlots inputs(op.inputs);
  const TensorSlots outputs(op.outputs);
  gert::ComputeNodeInfo node = node_of(op, inputs, outputs);
  fe::PlatFormInfos platform_info = platform_infos(platform);
  LaunchResult result;

  std::shared_ptr<void> compile_info;
  if (impl->own_parse) {
    compile_info = impl->create_compile_info();
    const auto holder = gert::OpTilingParseContextBuilder()
                            .runtime_node(node)
                            .CompiledJson(compiled_json.c_str())
                            .CompiledInfo(compile_info.get())
                            .PlatformInfo(&platform_info)
                            .Build();
    gert::TilingParseContext& context = *holder.GetContext();
    result.failure = call("TilingParse", impl->own_parse, context, options);
    note_misreads(*context.GetAttrs(), result.misreads);
    if (!result.ok()) return result;
  }

  const auto workspaces = gert::ContinuousVector::Create<size_t>(kWorkspaceCapacity);
  gert::Dim3 simt_block_dim, simt_grid_dim;
  const auto holder = gert::OpTilingContextBuilder()
                          .runtime_node(std::move(node))
                          .InputTensors(inputs.slots())
                          .OutputTensors(outputs.slots())
                          .CompileInfo(compile_info.get())
                          .PlatformInfo(&platform_info)
                          .TilingDataSize(std::max(impl->max_tiling_data_size, options.tiling_capacity))
                          .Workspace(reinterpret_cast<gert::ContinuousVector*>(workspaces.get()))
                          .SimtBlockDim(&simt_block_dim)
                          .SimtGridDim(&simt_grid_dim)
                          .Deterministic(op.deterministic ? 1 : 0)
                          .DeterministicLevel(op.deterministic ? 1 : 0)
                          .Build();
  gert::TilingContext& context = *holder.GetContext();
  if (context.GetRawTilingData() == nullptr) throw InputError("there is no memory for that much tiling data");
  result.failure = call("the tiling function", impl->tiling, context, options);
  read_back(context, result);
  if (options.inspect) options.inspect(context);
  return result;
}

}  // namespace tilingcalc
