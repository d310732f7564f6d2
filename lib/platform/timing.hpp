// The cost model's constants: the `timing` section of a profile. docs/cost-model.md gives the source of each.
// Cycles are those of the core's clock, and a rate in bytes per cycle is one core's.
#pragma once

#include <cstdint>

namespace tilingcalc {

// X(name, least, most, usual). All are integers, so that every compiler and CPU ranks tilings alike.
// clang-format off
#define TILINGCALC_TIMING_FIELDS(X)                                                                                 \
  X(calibrated, 0, 1, 0)                          /* held to timings from a device */                               \
  X(startup_ns, 0, 1'000'000'000, 5000)           /* launch, and the kernel's set-up before its first copy */       \
  X(mix_startup_ns, 0, 1'000'000'000, 5000)       /* more in mix mode, for the vector cores' messages */            \
  X(barrier_ns, 0, 1'000'000'000, 3000)           /* all cores wait for each other, as split-K needs */             \
  X(hbm_gbps, 1, 1'000'000, 1408)                 /* the whole chip, from device memory */                          \
  X(l2_gbps, 1, 1'000'000, 5040)                  /* the whole chip, from L2 */                                     \
  X(l2_usable_percent, 0, 100, 50)                /* the share of L2 that data can fill and stay */                 \
  X(conversion_gbps, 0, 1'000'000, 0)             /* turning misaligned ND into NZ, with nd2nz; 0: never */         \
  X(read_latency_cycles, 0, 10'000, 100)          /* each copy into L1 */                                           \
  X(read_line_millicycles, 0, 100'000, 1600)      /* each 512-byte line that a row touches */                       \
  X(read_bytes_per_cycle, 1, 65'536, 153)                                                                           \
  X(read_alignment, 1, 512, 512)                  /* rows that start off a multiple of this are misaligned */       \
  X(read_misaligned_bytes_per_cycle, 1, 65'536, 46)                                                                 \
  X(write_latency_cycles, 0, 10'000, 83)          /* the same five for a base block of C */                         \
  X(write_line_millicycles, 0, 100'000, 3000)                                                                       \
  X(write_bytes_per_cycle, 1, 65'536, 121)                                                                          \
  X(write_alignment, 1, 512, 512)                                                                                   \
  X(write_misaligned_bytes_per_cycle, 1, 65'536, 9)                                                                 \
  X(write_stall_percent, 0, 100, 60)              /* of a write from a single L0C, the share that stops the cube */ \
  X(l0a_bytes_per_cycle, 1, 65'536, 256)                                                                            \
  X(l0b_bytes_per_cycle, 1, 65'536, 128)                                                                            \
  X(l0_rate_percent, 1, 100, 70)                  /* the share of those two rates reached inside a matmul */        \
  X(l0_latency_cycles, 0, 10'000, 28)             /* each load of L0A or L0B */                                     \
  X(fp32_k_per_cycle, 1, 64, 4)                   /* of a 16 x 16 block; other types do 32 bytes of K */            \
  X(mmad_cycles, 0, 10'000, 9)                    /* each cube instruction, above its arithmetic */                 \
  X(scalar_mmad_cycles, 0, 10'000, 125)           /* issuing one mmad with its two loads */                         \
  X(scalar_copy_cycles, 0, 10'000, 140)           /* issuing one copy into L1 */                                    \
  X(scalar_block_cycles, 0, 10'000, 370)          /* starting a base block of C, or a work item */                  \
  X(core_launch_ns, 0, 1'000'000, 15)             /* each core that is launched */                                  \
  X(float16_error_percent, 0, 1000, 9)            /* the median error on 16-bit inputs; 0: no timing has them */    \
  X(float32_error_percent, 0, 1000, 11)           /* the same for float32 */                                        \
  X(int8_error_percent, 0, 1000, 14)              /* and for int8 */                                                \
  X(short_error_percent, 0, 1000, 0)              /* in place of those, for an estimate under 7 us */               \
  X(medium_error_percent, 0, 1000, 0)             /* for one under 50 us */                                         \
  X(narrow_error_percent, 0, 1000, 0)             /* and for an N, or in float32 an M, of up to 64 */               \
  X(half_startup_kib, 0, 1'000'000, 0)            /* a problem of this many KiB pays half of startup_ns */          \
  X(least_startup_ns, 0, 1'000'000'000, 1600)     /* but none pays less than this */                                \
  X(shared_read_gbps, 1, 1'000'000, 629)          /* the whole chip, when all cores read the same addresses */      \
  X(expand_millicycles, 1, 100'000, 200)          /* a vector core expands one int8 or int4 weight */               \
  X(vector_block_cycles, 0, 100'000, 1050)        /* handing a vector core one base block */                        \
  X(vector_element_millicycles, 1, 100'000, 300)  /* one of them converts, scales and writes an element */
// clang-format on

struct Timing {
#define X(name, least, most, usual) int64_t name = usual;
  TILINGCALC_TIMING_FIELDS(X)
#undef X

  bool operator==(const Timing&) const = default;
};

}  // namespace tilingcalc
