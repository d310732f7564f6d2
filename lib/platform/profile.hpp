// A chip as data. Everything that differs between chips is a member here, so no other code tests a chip's name.
// The members are a profile's keys, by the same names.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "tilingcalc/core/choices.hpp"
#include "tilingcalc/core/dtype.hpp"
#include "tilingcalc/platform/timing.hpp"

namespace tilingcalc {

// Any type of `a` with any of `b`, `bias` and `c` is supported.
struct TypeRow {
  EnumSet<Dtype> a, b, bias, c;
  bool mx = false;

  bool operator==(const TypeRow&) const = default;
};

// What the Matmul API can do on the chip.
struct MatmulSupport {
  std::vector<TypeRow> types;
  EnumSet<Position> input_positions, bias_positions, c_positions;
  EnumSet<Format> a_formats, b_formats, c_formats;
  EnumSet<Schedule> schedules;
  // The types for which A cannot be transposed.
  EnumSet<Dtype> untransposable_a;
  // Where the rows of an ND C must be whole 32-byte blocks.
  EnumSet<Position> aligned_c_positions;
  // The kernel needs transLength and shareUbSize.
  bool converts_nd_in_ub = false;
  // shareL1Size counts the bias.
  bool bias_in_share_l1 = false;
  // An input in TSCM must be NZ.
  bool tscm_is_nz = false;
  // ND rows above 65535 elements need intrinsicsCheck.
  bool long_rows_need_option = false;
  // 4:2 sparse weights are supported.
  bool sparsity = false;
  // The last bytes of L1, which the kernel's allocator does not hand out even in cube mode.
  int64_t l1_guard_size = 0;
  // A 16-bit bias is copied in whole units of 32 elements.
  bool pads_half_bias = false;
  // A plain int8 B is transposed in UB, in squares of 32 x 32.
  bool transposes_b_in_ub = false;
  // MDL takes any depth, and allocates one window or two by it.
  bool takes_any_depth = false;
  // The fixpipe hands C to the vector cores in UB, half the rows to each, and needs no workspace for it.
  bool fixpipe_reaches_ub = false;
  // The kernel can be built with a MatmulApiStaticTiling.
  bool constant_tiling = true;

  bool operator==(const MatmulSupport&) const = default;
};

struct Profile {
  std::string name;
  std::string family;
  int64_t npu_arch = 0;

  int64_t cube_cores = 0;
  int64_t vector_cores = 0;
  // Cube and vector units are cores of their own.
  bool split_cores = false;
  // Without one, C passes through UB.
  bool has_fixpipe = false;
  int64_t clock_mhz = 0;

  // Physical sizes in bytes; 0 for what the chip lacks or does not state.
  int64_t memory_size = 0, l2_size = 0;
  int64_t l1_size = 0, l0a_size = 0, l0b_size = 0, l0c_size = 0, ub_size = 0, bt_size = 0, fb0_size = 0;
  // Of both L1 and UB, for mix mode's messages.
  int64_t reserved_size = 0;
  int64_t system_workspace = 0;

  // As the platform files state them; only the vendor's getters read these.
  int64_t vector_reg_width = 0, ddr_rate = 0, l2_rate = 0;
  std::string aic_version, cube_vector_combine;
  // The instructions that the chip has, each with the types that it takes. Operators choose their code by these.
  std::map<std::string, std::string> intrinsics;

  MatmulSupport matmul;
  Timing timing;

  // The folders in which operators keep this chip's code, such as arch35, in order of preference.
  std::vector<std::string> arch_folders;

  bool has_bias_table() const { return bt_size > 0; }
  // What usedCoreNum counts.
  bool counts_vector_cores(Mode mode) const { return mode == Mode::mix && split_cores; }
  int64_t cores_in(Mode mode) const { return counts_vector_cores(mode) ? vector_cores : cube_cores; }
  // How many of those share one cube.
  int64_t cores_per_cube(Mode mode) const { return cores_in(mode) > cube_cores ? cores_in(mode) / cube_cores : 1; }

  bool operator==(const Profile&) const = default;
};

// Whether a folder's name is "arch" and a number.
inline bool is_arch_folder(const std::string& name) {
  return name.starts_with("arch") && name.size() > 4 && name.find_first_not_of("0123456789", 4) == std::string::npos;
}

using ProfilePtr = std::shared_ptr<const Profile>;

}  // namespace tilingcalc
