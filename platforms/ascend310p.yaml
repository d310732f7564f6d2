# Ascend 310P. It has no fixpipe and no bias table: C and bias pass through UB.
# Sizes, clocks and rates are those of the platform files in github.com/hicann/runtime, commit 681ef761.
default_part: Ascend310P3

common:
  family: Ascend310P
  npu_arch: 2002
  arch_folders: [arch20, arch22, arch32]
  cube_cores: 8
  vector_cores: 7
  split_cores: false
  has_fixpipe: false
  clock_mhz: 1060
  memory_size: 23437500KiB
  l2_size: 16MiB
  l1_size: 1MiB
  l0a_size: 64KiB
  l0b_size: 64KiB
  l0c_size: 256KiB
  ub_size: 256KiB
  ddr_rate: 17
  l2_rate: 114
  system_workspace: 2MiB
  aic_version: AIC-M-200
  intrinsics:
    Intrinsic_data_move_l0c2ub: f16,u16,s16,f32,s32,u32
    Intrinsic_data_move_l12ub: u8,s8,f16,u16,s16,f32,s32,u32
    Intrinsic_mmad: s32u8u8,s32s8s8,s32u8s8,f16f16f16,f32f16f16,s32u8u2,f16f16u2,s32s4s4,u8,s8,f162f16,f162f32,f16u2,u8s8,b8u2,s4,u32u8u8
  matmul:
    types:
      - {a: float16, b: float16, bias: float32, c: [float32, float16]}
      - {a: float16, b: int8, bias: float32, c: float32}
      - {a: int8, b: int8, bias: int32, c: [int32, float16, int8]}
    input_positions: [GM, VECOUT]
    bias_positions: [GM, VECOUT]
    c_positions: [GM, VECIN]
    a_formats: [ND, NZ]
    b_formats: [ND, NZ]
    c_formats: [ND, NZ, ND_ALIGN]
    schedules: [inner]
    untransposable_a: [int8]
    aligned_c_positions: [GM, VECIN]
    converts_nd_in_ub: true
    constant_tiling: false
    long_rows_need_option: true
    transposes_b_in_ub: true
    takes_any_depth: true
  # Ten float16 samples give the rate of device memory, and half the file's rate from L1. `scripts/measure calibrate`
  # fits the start-up and a core's read rate to them. The other rates are the platform file's, times cores and clock;
  # the rest are the usual values.
  timing:
    calibrated: 1
    short_error_percent: 6
    float16_error_percent: 4
    float32_error_percent: 0
    int8_error_percent: 0
    startup_ns: 2000
    hbm_gbps: 168
    l0_rate_percent: 50
    l2_gbps: 967
    read_bytes_per_cycle: 81
    write_bytes_per_cycle: 114
    l0a_bytes_per_cycle: 512
    l0b_bytes_per_cycle: 256

parts:
  Ascend310P1: {cube_cores: 10, vector_cores: 8}
  Ascend310P3: {}
  Ascend310P5: {clock_mhz: 800}
  Ascend310P7: {clock_mhz: 550}
