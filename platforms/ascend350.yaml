# Ascend 350, whose cores are those of the 950.
# Sizes, clocks and rates are those of the platform files in github.com/hicann/runtime, commit 681ef761.
default_part: Ascend350_355e

common:
  family: Ascend350
  extends: Ascend950
  cube_cores: 16
  vector_cores: 32
  memory_size: 64GiB
  l2_size: 64MiB
  ddr_rate: 31
  # No timings are published. These are the 950's, with the chip's rates in proportion to its cores.
  timing: {calibrated: 0, hbm_gbps: 806, l2_gbps: 2500}

parts:
  Ascend350_354f: {cube_cores: 14, vector_cores: 28, memory_size: 56GiB, l2_size: 56MiB, ddr_rate: 27, timing: {hbm_gbps: 614, l2_gbps: 2190}}
  Ascend350_355e: {}
