name: Ascend910B3
family: Ascend910B
npu_arch: 2201
arch_folders: [arch22, arch32]
cube_cores: 20
vector_cores: 40
split_cores: true
has_fixpipe: true
clock_mhz: 1800
memory_size: 68719476736
l2_size: 201326592
l1_size: 524288
l0a_size: 65536
l0b_size: 65536
l0c_size: 131072
ub_size: 196608
bt_size: 1024
fb0_size: 2048
reserved_size: 256
system_workspace: 16777216
vector_reg_width: 0
ddr_rate: 32
l2_rate: 110
matmul:
  types:
    - {a: [float16], b: [float16], bias: [float32, float16], c: [float32, float16, bfloat16]}
    - {a: [float16], b: [float16], bias: [float32], c: [int8]}
    - {a: [bfloat16], b: [bfloat16], bias: [float32], c: [float32, float16, int8, bfloat16]}
    - {a: [bfloat16], b: [bfloat16], bias: [float16], c: [float32, float16]}
    - {a: [float32], b: [float32], bias: [float32, float16], c: [float32, float16, bfloat16]}
    - {a: [int8], b: [int8], bias: [int32], c: [float16, int8, int32]}
    - {a: [int4], b: [int4], bias: [int32], c: [float16, int32]}
  input_positions: [GM, VECOUT, TSCM]
  bias_positions: [GM, VECOUT]
  c_positions: [GM, VECIN, CO1]
  a_formats: [ND, NZ, VECTOR]
  b_formats: [ND, NZ]
  c_formats: [ND, NZ, ND_ALIGN]
  schedules: [inner, outer, nbuffer33]
  untransposable_a: [int4]
  aligned_c_positions: []
  converts_nd_in_ub: false
  bias_in_share_l1: true
  tscm_is_nz: false
  long_rows_need_option: true
  sparsity: true
  l1_guard_size: 128
  pads_half_bias: true
  transposes_b_in_ub: false
  takes_any_depth: false
  fixpipe_reaches_ub: false
  constant_tiling: true
timing:
  calibrated: 1
  startup_ns: 5500
  mix_startup_ns: 5000
  barrier_ns: 3000
  hbm_gbps: 1408
  l2_gbps: 5040
  l2_usable_percent: 50
  conversion_gbps: 602
  read_latency_cycles: 103
  read_line_millicycles: 1725
  read_bytes_per_cycle: 153
  read_alignment: 512
  read_misaligned_bytes_per_cycle: 46
  write_latency_cycles: 83
  write_line_millicycles: 3375
  write_bytes_per_cycle: 121
  write_alignment: 512
  write_misaligned_bytes_per_cycle: 9
  write_stall_percent: 67
  l0a_bytes_per_cycle: 256
  l0b_bytes_per_cycle: 128
  l0_rate_percent: 69
  l0_latency_cycles: 28
  fp32_k_per_cycle: 4
  mmad_cycles: 9
  scalar_mmad_cycles: 128
  scalar_copy_cycles: 140
  scalar_block_cycles: 384
  core_launch_ns: 15
  float16_error_percent: 9
  float32_error_percent: 11
  int8_error_percent: 14
  vector_block_cycles: 1050
  vector_element_millicycles: 300
