// One result, whatever the subcommand. report/ prints it and input/ reads it back.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tilingcalc/core/estimate.hpp"
#include "tilingcalc/core/finding.hpp"
#include "tilingcalc/core/record_keys.hpp"
#include "tilingcalc/core/request.hpp"
#include "tilingcalc/core/status.hpp"
#include "tilingcalc/core/tiling.hpp"
#include "tilingcalc/core/value.hpp"

namespace tilingcalc {

// The version of the record's layout.
inline constexpr int kSchemaVersion = 1;
// Rises whenever a release changes a choice or an estimate.
inline constexpr int kTilerRevision = 3;

enum class Buffer : uint8_t { l1, l0a, l0b, l0c, ub, bt };
inline constexpr std::array kBuffers{Buffer::l1, Buffer::l0a, Buffer::l0b, Buffer::l0c, Buffer::ub, Buffer::bt};
using BufferBytes = EnumArray<Buffer, int64_t, kBuffers.size()>;

constexpr std::string_view name_of(Buffer buffer) {
  return std::array{"l1", "l0a", "l0b", "l0c", "ub", "bt"}[static_cast<size_t>(buffer)];
}
constexpr std::string_view title_of(Buffer buffer) {
  return std::array{"L1", "L0A", "L0B", "L0C", "UB", "BT"}[static_cast<size_t>(buffer)];
}

// What the request may use of the chip.
struct Resolved {
  int64_t cores = 0;
  BufferBytes capacity{};
};

// Workspace 0, itemised.
struct WorkspaceParts {
  uint64_t system = 0;
  uint64_t op = 0;
  // What the operator's part holds: a deterministic split-K's parts, and the blocks that await the vector cores.
  uint64_t partial_sums = 0, dequant_slots = 0;
};

// What a device made of a tiling that was chosen for its time there.
struct Measured {
  double time_us = 0;  // the median
  int64_t runs = 0;
  double own_choice_us = 0;  // the same for the tiling that the model prefers; 0 if it was not timed
};

struct Candidate {
  Tiling tiling;
  Estimate estimate;
};

struct Record {
  std::string op;
  std::string soc;
  Request request;
  std::optional<Resolved> resolved;
  Status status = Status::ok;

  std::optional<uint64_t> tiling_key;
  std::string kernel;  // the key in words
  std::optional<uint32_t> block_dim;
  std::optional<std::vector<uint64_t>> workspace_sizes;
  std::optional<WorkspaceParts> workspace_parts;

  std::optional<Tiling> tiling;
  FieldSet known = kAllFields;  // the rest of `tiling` was missing from the input, and prints as null
  std::optional<BufferBytes> buffer_use;
  std::optional<Estimate> estimate;
  // Each holds only what its tiling decides: the members from tiling_key to estimate, and `conventional`.
  std::vector<Record> runners_up;

  std::vector<Finding> findings;
  std::vector<std::string> notes;
  // An object of what only one subcommand adds. Its members follow the others in JSON, and are dotted paths in CSV.
  Value extras;

  // Whether the tiling keeps the first four conventions of matmul/choose/conventions.hpp.
  std::optional<bool> conventional;
  std::optional<Measured> measured;
  // It stands in place of `estimate` when the tiling is for one piece of an operator's matmul.
  std::optional<double> piece_time_us;
};

}  // namespace tilingcalc
