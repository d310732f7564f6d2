# Ascend 950PR and 950DT.
# Sizes, clocks and rates are those of the platform files in github.com/hicann/runtime, commit 681ef761.
default_part: Ascend950PR_9589

common:
  family: Ascend950
  npu_arch: 3510
  arch_folders: [arch35]
  cube_cores: 32
  vector_cores: 64
  split_cores: true
  has_fixpipe: true
  clock_mhz: 1650
  memory_size: 96GiB
  l2_size: 128MiB
  l1_size: 512KiB
  l0a_size: 64KiB
  l0b_size: 64KiB
  l0c_size: 256KiB
  ub_size: 248KiB
  bt_size: 4KiB
  fb0_size: 4KiB
  vector_reg_width: 256
  ddr_rate: 80
  l2_rate: 100
  system_workspace: 16MiB
  aic_version: AIC-C-310
  cube_vector_combine: split
  intrinsics:
    Intrinsic_data_move_l12bt: u8,s8,f16,bf16,u16,s16,f32,s32,u32
    Intrinsic_data_move_l12ub: u8,s8,f16,u16,s16,f32,s32,u32
    Intrinsic_data_move_out2l1_dn2nz: hif8,f8,u8,s8,f16,bf16,u16,s16,f32,s32,u32
    Intrinsic_data_move_out2l1_nd2nz: hif8,f8,u8,s8,f16,bf16,u16,s16,f32,s32,u32
    Intrinsic_fix_pipe_l0c2out: f32,s32,f16
    Intrinsic_fix_pipe_l0c2ub: f32,s32,f16
    Intrinsic_fix_pipe_pre_conv_cast: f322f16,f322bf16
    Intrinsic_fix_pipe_unit_list: pre_conv,pre_act,post_eltwise,post_act,post_quant,post_transform
    Intrinsic_mmad: s8,f162f32,s4,bf162f32,f322f32,h322f32,s32s8s8,f16f16f16,f32f16f16,s32u8u2,f16f16u2,s32s4s4,e4m3e4m3,e4m3e5m2,e5m2e4m3,e5m2e5m2
  matmul:
    types:
      - {a: float16, b: float16, bias: &floats [float32, float16, bfloat16], c: *floats}
      - {a: float16, b: float16, bias: float32, c: int8}
      - {a: bfloat16, b: bfloat16, bias: [float32, bfloat16], c: *floats}
      - {a: bfloat16, b: bfloat16, bias: float16, c: [float32, float16]}
      - {a: bfloat16, b: bfloat16, bias: float32, c: int8}
      - {a: float32, b: float32, bias: *floats, c: *floats}
      - {a: int8, b: int8, bias: int32, c: [int32, float16, bfloat16, int8]}
      - {a: &fp8 [float8_e4m3fn, float8_e5m2], b: *fp8, bias: *floats, c: [float32, float16, bfloat16, float8_e4m3fn]}
      - {a: hifloat8, b: hifloat8, bias: *floats, c: [float32, float16, bfloat16, hifloat8]}
      - {a: *fp8, b: *fp8, bias: *floats, c: *floats, mx: true}
      - {a: &fp4 [float4_e2m1, float4_e1m2], b: *fp4, bias: *floats, c: *floats, mx: true}
    input_positions: [GM, VECOUT, TSCM]
    bias_positions: [GM, VECOUT, TSCM]
    c_positions: [GM, VECIN]
    a_formats: [ND, NZ, VECTOR, COLUMN_MAJOR]
    b_formats: [ND, NZ, COLUMN_MAJOR]
    c_formats: [ND, NZ, ND_ALIGN, COLUMN_MAJOR]
    schedules: [inner, outer, nbuffer33]
    aligned_c_positions: [VECIN]
    tscm_is_nz: true
    fixpipe_reaches_ub: true
  # docs/cost-model.md gives the source of each. `scripts/measure calibrate` fits those of the second group.
  # Each part's hbm_gbps is the 1613 measured on a 950PR, in proportion to its ddr_rate.
  timing:
    calibrated: 1
    medium_error_percent: 24
    float16_error_percent: 22
    float32_error_percent: 0
    int8_error_percent: 0
    startup_ns: 4400
    mix_startup_ns: 5000
    barrier_ns: 3000
    hbm_gbps: 4163
    l2_gbps: 5000
    shared_read_gbps: 733
    l2_usable_percent: 50
    conversion_gbps: 0
    read_bytes_per_cycle: 106
    read_alignment: 32
    read_misaligned_bytes_per_cycle: 98
    write_latency_cycles: 83
    write_line_millicycles: 250
    write_bytes_per_cycle: 85
    write_alignment: 512
    write_stall_percent: 60
    l0a_bytes_per_cycle: 256
    l0b_bytes_per_cycle: 256
    l0_rate_percent: 90
    l0_latency_cycles: 30
    fp32_k_per_cycle: 1
    mmad_cycles: 1
    scalar_mmad_cycles: 125
    scalar_copy_cycles: 140
    scalar_block_cycles: 370

    read_latency_cycles: 228
    read_line_millicycles: 258
    write_misaligned_bytes_per_cycle: 40

parts:
  Ascend950DT_950x: {cube_cores: 8, vector_cores: 16, memory_size: 24GiB, l2_size: 32MiB, ddr_rate: 19, timing: {hbm_gbps: 989}}
  Ascend950DT_950y: {cube_cores: 8, vector_cores: 16, memory_size: 16GiB, l2_size: 32MiB, ddr_rate: 14, timing: {hbm_gbps: 728}}
  Ascend950DT_9571: {cube_cores: 28, vector_cores: 56, memory_size: 144GiB}
  Ascend950DT_9572: {cube_cores: 28, vector_cores: 56}
  Ascend950DT_9573: {cube_cores: 28, vector_cores: 56, memory_size: 135291569824, l2_size: 112MiB, ddr_rate: 70, timing: {hbm_gbps: 3642}}
  Ascend950DT_9574: {cube_cores: 28, vector_cores: 56, memory_size: 84GiB, l2_size: 112MiB, ddr_rate: 70, timing: {hbm_gbps: 3642}}
  Ascend950DT_9575: {cube_cores: 28, vector_cores: 56, ddr_rate: 61, timing: {hbm_gbps: 3174}}
  Ascend950DT_9576: {cube_cores: 28, vector_cores: 56, memory_size: 64GiB, ddr_rate: 61, timing: {hbm_gbps: 3174}}
  Ascend950DT_9577: {cube_cores: 28, vector_cores: 56, memory_size: 84GiB, l2_size: 112MiB, ddr_rate: 54, timing: {hbm_gbps: 2810}}
  Ascend950DT_9578: {cube_cores: 28, vector_cores: 56, memory_size: 56GiB, l2_size: 112MiB, ddr_rate: 54, timing: {hbm_gbps: 2810}}
  Ascend950DT_9581: {memory_size: 144GiB}
  Ascend950DT_9581x: {memory_size: 144GiB}
  Ascend950DT_9582: {}
  Ascend950DT_9582x: {}
  Ascend950DT_9583: {memory_size: 126GiB, l2_size: 112MiB, ddr_rate: 70, timing: {hbm_gbps: 3642}}
  Ascend950DT_9584: {memory_size: 84GiB, l2_size: 112MiB, ddr_rate: 70, timing: {hbm_gbps: 3642}}
  Ascend950DT_9585: {ddr_rate: 61, timing: {hbm_gbps: 3174}}
  Ascend950DT_9586: {memory_size: 64GiB, ddr_rate: 61, timing: {hbm_gbps: 3174}}
  Ascend950DT_9587: {memory_size: 84GiB, l2_size: 112MiB, ddr_rate: 54, timing: {hbm_gbps: 2810}}
  Ascend950DT_9588: {memory_size: 56GiB, l2_size: 112MiB, ddr_rate: 54, timing: {hbm_gbps: 2810}}
  Ascend950DT_9591: {cube_cores: 36, vector_cores: 72, clock_mhz: 1800, memory_size: 144GiB}
  Ascend950DT_9592: {cube_cores: 36, vector_cores: 72, clock_mhz: 1800}
  Ascend950DT_9595: {cube_cores: 36, vector_cores: 72, clock_mhz: 1800, ddr_rate: 61, timing: {hbm_gbps: 3174}}
  Ascend950DT_9596: {cube_cores: 36, vector_cores: 72, clock_mhz: 1800, memory_size: 64GiB, ddr_rate: 61, timing: {hbm_gbps: 3174}}
  Ascend950DT_95A1: {cube_cores: 36, vector_cores: 72, clock_mhz: 1800, memory_size: 144GiB}
  Ascend950DT_95A2: {cube_cores: 36, vector_cores: 72, clock_mhz: 1800}
  Ascend950PR_950z: {cube_cores: 4, vector_cores: 8, memory_size: 24GiB, l2_size: 16MiB, ddr_rate: 4, timing: {hbm_gbps: 208}}
  Ascend950PR_9579: {cube_cores: 28, vector_cores: 56, memory_size: 128GiB, ddr_rate: 31, timing: {hbm_gbps: 1613}}
  Ascend950PR_957b: {cube_cores: 28, vector_cores: 56, memory_size: 112GiB, l2_size: 112MiB, ddr_rate: 27, timing: {hbm_gbps: 1405}}
  Ascend950PR_957bx: {cube_cores: 28, vector_cores: 56, memory_size: 112GiB, l2_size: 112MiB, ddr_rate: 27, timing: {hbm_gbps: 1405}}
  Ascend950PR_957c: {cube_cores: 28, vector_cores: 56, memory_size: 84GiB, l2_size: 112MiB, ddr_rate: 27, timing: {hbm_gbps: 1405}}
  Ascend950PR_957d: {cube_cores: 28, vector_cores: 56, l2_size: 96MiB, ddr_rate: 23, timing: {hbm_gbps: 1197}}
  Ascend950PR_9589: {memory_size: 128GiB, ddr_rate: 31, timing: {hbm_gbps: 1613}}
  Ascend950PR_958b: {memory_size: 112GiB, l2_size: 112MiB, ddr_rate: 27, timing: {hbm_gbps: 1405}}
  Ascend950PR_9599: {cube_cores: 36, vector_cores: 72, clock_mhz: 1800, memory_size: 128GiB, ddr_rate: 31, timing: {hbm_gbps: 1613}}
