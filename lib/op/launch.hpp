// The path that every operator takes, built in or a user's:
//
//   description -> TilingParseContext -> TilingParse -> compile info -> TilingContext -> tiling function -> result
//
// Safe to call from several threads, if the operator's own functions are.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "exe_graph/runtime/tiling_context.h"
#include "tilingcalc/op/description.hpp"
#include "tilingcalc/platform/profile.hpp"

namespace tilingcalc {

// An attribute that the operator read as another type than it has.
struct Misread {
  size_t attribute = 0;
  std::string read_as;
};

// What the context held when the tiling function returned.
struct LaunchResult {
  // Which function returned what, when that was not GRAPH_SUCCESS. Otherwise empty.
  std::string failure;
  // tiling_key, block_dim and the rest, each empty unless it was set.
  gert::TilingResults set;
  std::vector<uint64_t> workspace_sizes;
  std::string tiling_data;
  std::vector<Misread> misreads;

  bool ok() const { return failure.empty(); }
};

struct LaunchOptions {
  // Room for tiling data, if that is more than the operator registered.
  size_t tiling_capacity = 0;
  // Told which of the operator's functions is about to run.
  std::function<void(std::string_view)> enter;
  // Sees the context after the tiling function has returned.
  std::function<void(gert::TilingContext&)> inspect;
};

// An absent input keeps its slot, as in the vendor's single-operator runtime. Without a TilingParse function the
// compile info is null. Throws InputError when no tiling function is registered for the type or a tensor is
// malformed, and lets through whatever the operator throws.
LaunchResult launch(const OpDescription& op, const ProfilePtr& platform, const std::string& compiled_json = "{}",
                    const LaunchOptions& options = {});

}  // namespace tilingcalc
