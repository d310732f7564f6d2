# Ascend 910B (Atlas A2).
# Sizes, clocks and rates are those of the platform files in github.com/hicann/runtime, commit 681ef761.
# Those give the 910B4 1500 MHz, but the profiler's own table and captures from devices show 1650.
default_part: Ascend910B1

common:
  family: Ascend910B
  npu_arch: 2201
  arch_folders: [arch22, arch32]
  cube_cores: 24
  vector_cores: 48
  split_cores: true
  has_fixpipe: true
  clock_mhz: 1800
  memory_size: 64GiB
  l2_size: 192MiB
  l1_size: 512KiB
  l0a_size: 64KiB
  l0b_size: 64KiB
  l0c_size: 128KiB
  ub_size: 192KiB
  bt_size: 1KiB
  fb0_size: 2KiB
  ddr_rate: 32
  l2_rate: 110
  reserved_size: 256
  system_workspace: 16MiB
  aic_version: AIC-C-220
  cube_vector_combine: split
  intrinsics:
    Intrinsic_data_move_l12bt: u8,s8,f16,u16,s16,f32,s32,u32
    Intrinsic_data_move_out2l1_nd2nz: u8,s8,f16,bf16,u16,s16,f32,s32,u32
    Intrinsic_fix_pipe_l0c2out: f32,s32,f16
    Intrinsic_fix_pipe_pre_conv_cast: f322f16,f322bf16
    Intrinsic_fix_pipe_unit_list: pre_conv,pre_act,post_transform
    Intrinsic_mmad: u32u8u8,s32s8s8,s32u8s8,f16f16f16,f32f16f16,f16f16u2,u8,s8,f162f16,f162f32,f16u2,u8s8,h322f32,f32f32f32,f322f32
  matmul:
    types:
      - {a: float16, b: float16, bias: [float32, float16], c: [float32, float16, bfloat16]}
      - {a: float16, b: float16, bias: [float32, float16], c: int8}
      - {a: bfloat16, b: bfloat16, bias: float32, c: [float32, float16, bfloat16, int8]}
      - {a: bfloat16, b: bfloat16, bias: float16, c: [float32, float16]}
      - {a: float32, b: float32, bias: [float32, float16], c: [float32, float16, bfloat16]}
      - {a: int8, b: int8, bias: int32, c: [int32, float16, int8]}
      - {a: int4, b: int4, bias: int32, c: [int32, float16]}
    input_positions: [GM, VECOUT, TSCM]
    bias_positions: [GM, VECOUT]
    c_positions: [GM, VECIN, CO1]
    a_formats: [ND, NZ, VECTOR]
    b_formats: [ND, NZ]
    c_formats: [ND, NZ, ND_ALIGN]
    schedules: [inner, outer, nbuffer33]
    untransposable_a: [int4]
    bias_in_share_l1: true
    long_rows_need_option: true
    sparsity: true
    l1_guard_size: 128
    pads_half_bias: true
  # docs/cost-model.md gives the source of each. `scripts/measure calibrate` fits those of the second group.
  timing:
    calibrated: 1
    short_error_percent: 31
    medium_error_percent: 13
    narrow_error_percent: 30
    float16_error_percent: 7
    float32_error_percent: 8
    int8_error_percent: 12
    core_launch_ns: 15
    half_startup_kib: 560
    mix_startup_ns: 5000
    barrier_ns: 3000
    hbm_gbps: 1408
    l2_gbps: 5040
    l2_usable_percent: 50
    read_bytes_per_cycle: 153
    read_alignment: 512
    write_latency_cycles: 83
    write_bytes_per_cycle: 121
    write_alignment: 512
    l0a_bytes_per_cycle: 256
    l0b_bytes_per_cycle: 128
    l0_latency_cycles: 28
    fp32_k_per_cycle: 4
    mmad_cycles: 9
    scalar_copy_cycles: 140

    startup_ns: 6000
    conversion_gbps: 602
    read_latency_cycles: 103
    read_line_millicycles: 1725
    read_misaligned_bytes_per_cycle: 46
    write_line_millicycles: 3375
    write_misaligned_bytes_per_cycle: 9
    write_stall_percent: 67
    l0_rate_percent: 69
    scalar_mmad_cycles: 128
    scalar_block_cycles: 384
    vector_block_cycles: 1050
    vector_element_millicycles: 300

parts:
  Ascend910B1: {clock_mhz: 1850}
  Ascend910B2: {}
  Ascend910B2C: {memory_size: 0}
  Ascend910B3: {cube_cores: 20, vector_cores: 40}
  Ascend910B4: {cube_cores: 20, vector_cores: 40, clock_mhz: 1650, memory_size: 32GiB, l2_size: 96MiB, timing: {hbm_gbps: 626, l2_gbps: 3200}}
  # Its memory was measured to be as fast as the 910B3's. L2's rate is scaled by the profiler's peaks, 6.3 to 7.78 TB/s.
  Ascend910B4-1: {cube_cores: 20, vector_cores: 40, clock_mhz: 1650, memory_size: 32GiB, l2_size: 168MiB, timing: {l2_gbps: 4080}}
