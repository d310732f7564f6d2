#!/usr/bin/env bash
# Times one whole `tilingcalc matmul` beside an empty C++ program that includes iostream.
set -euo pipefail
# shellcheck source=scripts/lib/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../scripts/lib/common.sh"

need_packages hyperfine
"$root/scripts/tilingcalc" --version >/dev/null
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
printf '#include <iostream>\nint main() {}\n' | c++ -O2 -x c++ - -o "$work/empty"
ln -s "$root/build/tilingcalc" "$work/tilingcalc"

cd "$work"
hyperfine --shell=none --warmup 100 --runs 2000 --style none --export-csv times.csv \
  ./empty './tilingcalc matmul --m 1024 --n 1024 --k 1024 --soc ascend910b' 2>/dev/null
awk -F, 'NR == 2 { empty = $4 } NR == 3 { call = $4 }
  END { printf "medians of 2000 runs: empty program %.2f ms, tilingcalc %.2f ms, ratio %.2f\n", empty * 1e3, call * 1e3, call / empty }' times.csv
