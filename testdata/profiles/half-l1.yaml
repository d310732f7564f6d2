# A 910B3 on which another part of the kernel keeps half of L1.
extends: ascend910b3
name: HalfL1
l1_size: 256KiB
