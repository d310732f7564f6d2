#!/usr/bin/env bash
# scripts/measure sweep [instructions] [scale] [jobs]: what a row of `sweep` costs; without arguments, all three.
#   instructions  per row beyond GetTiling, for reading CSV, both contexts and writing CSV (callgrind)
#   scale         peak memory and time per row at 100,000 and 1,000,000 requests, from a file and from ranges
#   jobs          two jobs against one; it needs two idle cores
set -euo pipefail
# shellcheck source=scripts/lib/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../scripts/lib/common.sh"

need_packages valgrind time
tilingcalc=${TILINGCALC:-$root/build/tilingcalc}
[[ -n ${TILINGCALC:-} ]] || "$root/scripts/tilingcalc" --version >/dev/null
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# requests ROWS: the same mix of sizes and types at any length.
requests() {
  awk -v rows="$1" 'BEGIN {
    print "name,m,n,k,dtype,trans_b"
    split("float16 bfloat16 int8", types)
    for (i = 0; i < rows; i++)
      printf "layer%d,%d,%d,%d,%s,%d\n", i, 1 + i * 7919 % 8192, 64 * (1 + i * 31 % 127), 64 * (1 + i * 17 % 113), types[1 + i % 3], i % 2
  }' >"$work/$1.csv"
  echo "$work/$1.csv"
}

# counted FILE [CALLGRIND_OPTION...]
counted() {
  valgrind --tool=callgrind --callgrind-out-file="$work/counts" "${@:2}" \
    "$tilingcalc" sweep "$1" -o csv --jobs 1 >/dev/null 2>&1
  awk '/^totals:/ { print $2 }' "$work/counts"
}

# timed ARGUMENT...: prints wall seconds, CPU seconds and peak KiB.
timed() {
  command time -f '%e %U %S %M' -o "$work/time" "$tilingcalc" sweep "$@" -o csv >/dev/null 2>&1
  awk '{ print $1, $2 + $3, $4 }' "$work/time"
}

bench_instructions() {
  # The difference between two lengths leaves out the start-up.
  local short long inside='--toggle-collect=matmul_tiling::MatmulApiTilingBase::GetTiling(*'
  short=$(requests 500) long=$(requests 1500)
  local all=$((($(counted "$long") - $(counted "$short")) / 1000))
  local tiler=$((($(counted "$long" "$inside") - $(counted "$short" "$inside")) / 1000))
  echo "instructions per row: $all in all, $tiler in GetTiling, $((all - tiler)) beyond it"
}

# compare NAME SHORT_RUN LONG_RUN
compare() {
  awk '{ printf "%s: 1,000,000 requests in %.1f s and %.1f MiB; 100,000 in %.1f s and %.1f MiB; per row %.2f times the time, %.2f times the CPU time\n",
    $1, $5, $7 / 1024, $2, $4 / 1024, $5 / $2 / 10, $6 / $3 / 10 }' <<<"$*"
}

bench_scale() {
  compare file "$(timed "$(requests 100000)")" "$(timed "$(requests 1000000)")"
  local others=(--n 128:12800:128 --k 1024:10240:1024)
  compare ranges "$(timed --m 41:8000:80 "${others[@]}")" "$(timed --m 5:8000:8 "${others[@]}")"
}

bench_jobs() {
  local file
  file=$(requests 200000)
  awk '{ printf "200,000 requests: one job %.1f s, two jobs %.1f s, %.2f times as fast\n", $1, $4, $1 / $4 }' \
    <<<"$(timed "$file" --jobs 1) $(timed "$file" --jobs 2)"
}

(($#)) || set -- instructions scale jobs
for name in "$@"; do "bench_$name"; done
