# Ascend 910_93 (Atlas A3), whose cores are those of the 910B.
# Sizes, clocks and rates are those of the platform files in github.com/hicann/runtime, commit 681ef761.
default_part: Ascend910_9391

common:
  family: Ascend910_93
  extends: Ascend910B
  clock_mhz: 1850

parts:
  Ascend910_9362: {cube_cores: 20, vector_cores: 40, clock_mhz: 1500, l2_size: 168MiB}
  Ascend910_9363: {cube_cores: 20, vector_cores: 40, clock_mhz: 1500, memory_size: 32GiB, l2_size: 168MiB}
  Ascend910_9372: {cube_cores: 20, vector_cores: 40, clock_mhz: 1800}
  Ascend910_9381: {clock_mhz: 1800}
  Ascend910_9382: {clock_mhz: 1800}
  Ascend910_9391: {}
  Ascend910_9392: {}
