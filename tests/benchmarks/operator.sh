#!/usr/bin/env bash
# scripts/measure operator [OTHER_TILINGCALC]: CPU seconds for a first run of an operator's sources, a cached run, and a
# sweep of 1,000 shapes through it. Given another build, such as a release, it measures that one too.
set -euo pipefail
# shellcheck source=scripts/lib/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../scripts/lib/common.sh"

tilingcalc=${TILINGCALC:-$root/build/tilingcalc}
[[ -n ${TILINGCALC:-} ]] || "$root/scripts/tilingcalc" --version >/dev/null
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# seconds PROGRAM COMMAND ARGUMENT...
seconds() {
  local TIMEFORMAT='%U %S'
  { time "$@" --source "$root/testdata/operators/dense_relu" --soc 910b3 --n 2048 --k 1024 -o csv >/dev/null 2>&1; } 2>&1 |
    awk '{ print $1 + $2 }'
}

for program in "$tilingcalc" "$@"; do
  XDG_CACHE_HOME=$(mktemp -d -p "$work")
  export XDG_CACHE_HOME
  first=$(seconds "$program" run --m 512)
  cached=$(seconds "$program" run --m 512)
  swept=$(seconds "$program" sweep --m 8:8000:8 --jobs 1)
  awk '{ printf "first run %.2f s; cached %.2f s, %.1f times as fast; 1,000 shapes %.2f s", $1, $2, $1 / $2, $3 }' \
    <<<"$first $cached $swept"
  echo " ($program)"
done
