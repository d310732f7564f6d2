#!/usr/bin/env bash
# scripts/measure get-tiling cann-tilings.csv: instructions per GetTiling, setters included, under callgrind.
set -euo pipefail
# shellcheck source=scripts/lib/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../scripts/lib/common.sh"

data=${1:?usage: scripts/measure get-tiling cann-tilings.csv}
need_packages valgrind
build_for_development build -- get_tiling_bench

# The profiles stay in build/, for callgrind_annotate.
per_request() {
  local profile=$root/build/get-tiling-$1.callgrind requests
  requests=$(valgrind --quiet --tool=callgrind --toggle-collect='*tile_one*' --callgrind-out-file="$profile" \
    "$root/build/tests/tools/get_tiling_bench" "$data" "$1") || return
  echo $(($(sed -n 's/^totals: //p' "$profile") / requests))
}

usual=$(per_request usual)
huge=$(per_request huge)
echo "$usual instructions per request in all suites but huge (at most 150000)"
echo "$huge instructions per request in huge (at most 400000)"
((usual > 0 && usual <= 150000 && huge <= 400000))
