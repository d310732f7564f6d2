# Ascend 910B (Atlas A2).
# Sizes, clocks and rates are those of the platform files in github.com/hicann/runtime, commit 681ef761.
default_part: Ascend910B1

common:
  family: Ascend910B
  npu_arch: 2201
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
  matmul:
    types:
      - {a: float16, b: float16, bias: [float32, float16], c: [float32, float16, bfloat16]}
      - {a: float16, b: float16, bias: float32, c: int8}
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
  timing:
    calibrated: 0
    startup_ns: 3000

parts:
  Ascend910B1: {clock_mhz: 1850}
  Ascend910B2: {}
  Ascend910B2C: {memory_size: 0}
  Ascend910B3: {cube_cores: 20, vector_cores: 40}
  Ascend910B4: {cube_cores: 20, vector_cores: 40, clock_mhz: 1500, memory_size: 32GiB, l2_size: 96MiB}
  Ascend910B4-1: {cube_cores: 20, vector_cores: 40, clock_mhz: 1500, memory_size: 32GiB, l2_size: 168MiB}
