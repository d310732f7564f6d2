#!/usr/bin/env bash
# scripts/measure calibrate-device [TILINGCALC]: makes a "device" of a 910B3 whose memory and L2 are a third slower, with 9 us of
# start-up and 2% of noise. It calibrates on 160 candidates for 40 shapes, and fails unless the profile then predicts
# other shapes within 3% (median) and 8% (90th percentile).
set -euo pipefail
tilingcalc=${1:-$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)/scripts/tilingcalc}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

echo '{extends: ascend910b3, timing: {hbm_gbps: 939, l2_gbps: 3360, startup_ns: 9000}}' >device.yaml

# The same numbers from every awk.
random='function random() { seed = (seed * 16807) % 2147483647; return seed / 2147483647 }'

# shapes SEED COUNT
shapes() {
  awk -v seed="$1" -v count="$2" "$random"'
    function size(least, doublings) { return 16 * int(least * 2 ^ (doublings * random()) / 16) }
    BEGIN {
      print "m,n,k,trans_b,l2"
      for (i = 0; i < count; i++) {
        m = size(16, 9); n = size(512, 5); k = size(512, 5)
        print m "," n "," k "," (random() < 0.5) "," (i % 2 ? "cold" : "warm")
      }
    }'
}

# estimates FILE PROFILE: the estimate of each tiling in the file.
estimates() { "$tilingcalc" check "$1" --platform "$2" -o jsonl 2>/dev/null | jq .estimate.time_us; }

shapes 12345 40 | "$tilingcalc" sweep - --soc 910b3 --top 4 --trial trial >/dev/null
estimates trial/manifest.csv device.yaml | awk -v seed=777 "$random"'
  BEGIN { print "Name,Start Time(us),Duration(us)" }
  { noise = -6; for (i = 0; i < 12; i++) noise += random(); print "kernel," NR "," $1 * (1 + 0.02 * noise) }' >kernel_details.csv
"$tilingcalc" fill trial/manifest.csv kernel_details.csv | "$tilingcalc" calibrate - --soc 910b3 --out fitted.yaml

shapes 99991 200 | "$tilingcalc" sweep - --soc 910b3 -o csv --out others.csv
paste <(estimates others.csv fitted.yaml) <(estimates others.csv device.yaml) |
  awk '{ error = 100 * ($1 / $2 - 1); printf "%f\n", error < 0 ? -error : error }' | sort -g | awk '
  { errors[NR] = $1 }
  END {
    median = errors[int((NR + 1) / 2)]; tail = errors[int((9 * NR + 9) / 10)]
    printf "%d other shapes: median error %.2f%% (at most 3%%), 90th percentile %.2f%% (at most 8%%)\n", NR, median, tail
    exit NR == 200 && median <= 3 && tail <= 8 ? 0 : 1
  }'
