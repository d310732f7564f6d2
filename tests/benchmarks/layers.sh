#!/usr/bin/env bash
# Instructions under callgrind: a grouped request against a plain one, and an export against a sweep of the same M.
set -euo pipefail
# shellcheck source=scripts/lib/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../scripts/lib/common.sh"

need_packages valgrind
build_for_development build -- tilingcalc

# instructions [CALLGRIND_OPTION] -- ARGUMENT...
instructions() {
  local options=()
  [[ $1 == -- ]] || { options=("$1") && shift; }
  valgrind --tool=callgrind --callgrind-out-file=/dev/null "${options[@]}" "$root/build/tilingcalc" "${@:2}" 2>&1 >/dev/null |
    sed -n 's/.*Collected : //p'
}
choosing() { instructions '--toggle-collect=tilingcalc::submit_matmul(tilingcalc::Target*' -- matmul --n 4096 --k 7168 "$@"; }
# rows FACTOR: 1,024 uneven counts.
rows() { seq 1024 | awk -v factor="$1" '{ printf "%s%d", (NR > 1 ? "+" : ""), $1 * 37 % 101 * factor }'; }

plain=$(choosing --m 52000)
few=$(choosing --m 52000 --group-rows "$(rows 1)")
many=$(choosing --m 52000000 --group-rows "$(rows 1000)")
echo "a plain request: $plain; 1,024 groups: $few (at most 50 times that); with 1,000 times the rows: $many"

request=(--soc 910b3 --m 1:65536 --n 11008 --k 4096 --dtype bf16 --dtype-c bf16 --trans-b --l2 cold)
swept=$(instructions -- sweep "${request[@]}" -o csv -j 1)
exported=$(instructions -- export "${request[@]}")
echo "a sweep of 65,536 M: $swept; their export: $exported (at most 10 times that)"
((plain > 0 && few <= 50 * plain && many <= 50 * plain && exported <= 10 * swept))
