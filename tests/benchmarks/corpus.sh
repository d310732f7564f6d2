#!/usr/bin/env bash
# scripts/measure corpus DATA_FOLDER: holds `check` to what the vendor's kernel did with each tiling, to CANN's answers,
# to tilings that ran on a device and to the vendor's tuned ones. It fails on a missed fault or a false alarm.
# shellcheck disable=SC2016 # The quoted programs are jq's.
set -euo pipefail
# shellcheck source=scripts/lib/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../scripts/lib/common.sh"

data=${1:?usage: scripts/measure corpus DATA_FOLDER}
need_packages jq
records=$(mktemp)
trap 'rm -f "$records"' EXIT
status=0

# load FILE [FLAG...]
load() {
  echo "$1"
  "$root/scripts/tilingcalc" check "$data/$1" "${@:2}" -o jsonl >"$records" 2>/dev/null || (($? <= 2))
}

# query PROGRAM: runs jq on the array of the loaded records.
query() {
  jq -rs 'def rules: [.findings[].rule];
          def errors: [.findings[] | select(.severity == "error") | .rule];
          def tally: group_by(.) | map("\(.[0]) \(length)") | join(", ");'"$1" "$records"
}

# expect LEAST MOST CLAIM ROWS TEST: the jq expression TEST must hold for so many percent of the records that ROWS picks.
expect() {
  local held rows
  read -r held rows < <(query "map(select($4) | $5) | \"\(map(select(.)) | length) \(length)\"")
  printf '%7d of %4d %s\n' "$held" "$rows" "$3"
  if ((rows == 0 || 100 * held < $1 * rows || 100 * held > $2 * rows)); then
    echo "        which is not from $1% to $2%"
    status=1
  fi
}

fails='.verdict == "fails"'
looped='(.fault == "batch-num" and .request.batch_num == null)'
load kernel-verdicts.csv --verify
expect 100 100 "failing tilings have an error" "$fails and ($looped | not)" 'errors != []'
expect 100 100 "that fail only under IterateBatch are noted as loops" "$fails and $looped" 'any(.notes[]; test("loops"))'
expect 100 100 "that abort a debug build have a finding" '.verdict == "debug-only" and .fault != "310p-ragged"' \
  '.findings != []'
expect 0 10 "right tilings have an error by the rules" '.verdict == "ok"' 'errors - ["replay"] != []'
expect 0 0 "failing tilings replay as exact" "$fails" '.verify.result == "exact"'
expect 0 1 "right tilings replay as wrong" '.verdict == "ok"' '.verify.result == "wrong"'
query 'group_by(.verdict)[] | "        replay of \(.[0].verdict): \(map(.verify.result) | tally)"'

load kernel-verdicts.csv --iterate-batch
expect 100 100 "batches with BatchNum 0 have an error when the kernel calls IterateBatch" '.fault == "batch-num"' \
  'errors != []'

# The file lists departures from the vendor's documents. The kernel adds its own faults, and takes NZ cut between rows.
listed='(.cann_breaks // "" | split(" "))'
load cann-tilings.csv
expect 100 100 "break the listed rules, but for the kernel's own" true \
  "($listed - rules - [\"nz-align\"]) + (rules - $listed - [\"request\"] | map(select(
     test(\"^(310p-.*|k-loops-tail|l1-scales)\$\") | not))) == []"
query "\"        not listed: \(map((rules - $listed - [\"request\"])[]) | tally)\",
       \"        no longer found: \(map(($listed - rules)[]) | tally)\""

load timings/910b3-tiling-sweep.csv
expect 0 0 "have an error" true 'errors != []'
for table in vendor-tuned-tilings vendor-tuned-int8; do
  load "timings/$table.csv"
  # Some rows were tuned on a 25-core part, which has no platform file.
  expect 100 100 "have no error but a double buffer of all L0C" '.findings[0].message // "" | test("^cores: 25") | not' \
    'errors == if .tiling.dbL0C == 2 and .tiling.baseM * .tiling.baseN * 8 > .resolved.l0c_size then ["l0c"] else [] end'
  query '"        errors: \(map(errors[]) | tally)"'
done
exit $status
