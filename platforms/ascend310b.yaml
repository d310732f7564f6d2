# Ascend 310B.
# Sizes, clocks and rates are those of the platform files in github.com/hicann/runtime, commit 681ef761.
default_part: Ascend310B1

common:
  family: Ascend310B
  npu_arch: 3002
  cube_cores: 1
  vector_cores: 1
  split_cores: false
  has_fixpipe: true
  clock_mhz: 1224
  l2_size: 4MiB
  l1_size: 1MiB
  l0a_size: 64KiB
  l0b_size: 64KiB
  l0c_size: 128KiB
  ub_size: 248KiB
  bt_size: 1KiB
  fb0_size: 2KiB
  ddr_rate: 17
  l2_rate: 256
  system_workspace: 2MiB
  aic_version: AIC-M-300
  cube_vector_combine: fuse,split
  intrinsics:
    Intrinsic_data_move_l12bt: u8,s8,f16,u16,s16,f32,s32,u32
    Intrinsic_data_move_l12ub: u8,s8,f16,u16,s16,f32,s32,u32
    Intrinsic_data_move_out2l1_nd2nz: u8,s8,f16,bf16,u16,s16,f32,s32,u32
    Intrinsic_fix_pipe_l0c2out: f32,s32,f16
    Intrinsic_fix_pipe_l0c2ub: f32,s32,f16
    Intrinsic_fix_pipe_pre_conv_cast: f322f16,f322bf16
    Intrinsic_fix_pipe_unit_list: pre_conv,pre_act,post_eltwise,post_act,post_quant,post_transform
    Intrinsic_mmad: s8,f162f32,s4,bf162f32,f322f32,h322f32,s32s8s8,f16f16f16,f32f16f16,s32u8u2,f16f16u2,s32s4s4
  matmul:
    types:
      - {a: float16, b: float16, bias: [float32, float16], c: [float32, float16, bfloat16]}
      - {a: bfloat16, b: bfloat16, bias: float32, c: [float32, float16, bfloat16]}
      - {a: float32, b: float32, bias: [float32, float16], c: [float32, float16, bfloat16]}
      - {a: int8, b: int8, bias: int32, c: [int32, float16]}
    input_positions: [GM]
    bias_positions: [GM]
    c_positions: [GM]
    a_formats: [ND, NZ]
    b_formats: [ND, NZ]
    c_formats: [ND, NZ]
    schedules: [inner]
    converts_nd_in_ub: true
    constant_tiling: false
    bias_in_share_l1: true
    long_rows_need_option: true
    sparsity: true
  # No timings are published. Rates are the platform file's, times cores and clock; the rest are the usual values.
  timing:
    calibrated: 0
    hbm_gbps: 21
    l2_gbps: 313
    read_bytes_per_cycle: 256
    write_bytes_per_cycle: 128
    l0a_bytes_per_cycle: 512
    l0b_bytes_per_cycle: 256

parts:
  Ascend310B1: {memory_size: 32GiB}
  Ascend310B2: {}
  Ascend310B3: {}
  Ascend310B4: {clock_mhz: 500, ddr_rate: 8, timing: {hbm_gbps: 4, l2_gbps: 128}}
