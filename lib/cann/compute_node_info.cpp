#include "exe_graph/runtime/compute_node_info.h"

#include "toolchain/slog.h"

namespace gert {

void NodePorts::declare(const std::vector<uint32_t>& instances_per_port) {
  ports_.clear();
  ports_.reserve(instances_per_port.size());
  size_t start = 0;
  for (const uint32_t count : instances_per_port) {
    ports_.emplace_back(start, count);
    start += count;
  }
  // The vendor's unit tests declare the ports again after they have given the tensors.
  descs_.resize(start);
}

void NodePorts::describe(const std::vector<Tensor*>& tensors) {
  for (size_t index = 0; index < std::min(tensors.size(), descs_.size()); ++index) {
    if (tensors[index] != nullptr) {
      descs_[index] = {tensors[index]->GetDataType(), tensors[index]->GetFormat()};
      continue;
    }
    descs_[index].SetExist(false);
    for (AnchorInstanceInfo& port : ports_) {
      if (port.GetInstanceStart() == index && port.GetInstanceNum() == 1) port = {index, 0};
    }
  }
}

void NodePorts::describe(size_t index, const CompileTimeTensorDesc& desc) {
  if (index < descs_.size()) {
    descs_[index] = desc;
  } else {
    tilingcalc::slog::print(DLOG_ERROR, "", "tensor description %zu is dropped: there are %zu tensors", index,
                            descs_.size());
  }
}

}  // namespace gert
