#!/usr/bin/env bash
# scripts/measure diff: the time and peak memory of `diff` as its files double up to 100,000 rows. Fails when a row of
# the largest costs over 1.5 times a row of the smallest.
set -euo pipefail
# shellcheck source=scripts/lib/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../scripts/lib/common.sh"

need_packages time
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
"$root/scripts/tilingcalc" sweep --m 1:1000:1 --n 64:6400:64 --k 1024 -o csv --out "$folder/all.csv" 2>/dev/null

for rows in 12500 25000 50000 100000; do
  head -n $((rows + 1)) "$folder/all.csv" >"$folder/old.csv"
  # In the opposite order, with another baseK in one row of ten.
  { head -n 1 "$folder/old.csv" && tail -n +2 "$folder/old.csv" | tac; } |
    awk -F, -v OFS=, 'NR == 1 { for (i = 1; i <= NF; ++i) if ($i == "tiling.baseK") column = i }
                      NR % 10 == 0 { $column += 16 } { print }' >"$folder/new.csv"
  command time -q -f '%U %S %M' -o "$folder/cost" \
    "$root/build/tilingcalc" diff "$folder/old.csv" "$folder/new.csv" --out "$folder/report" || (($? == 1))
  grep -q "^$((rows * 9 / 10)) same, $((rows / 10)) changed, 0 removed" "$folder/report"
  echo "$rows $(<"$folder/cost")"
done | awk '
  BEGIN { print "  rows  CPU s  us/row    MiB  bytes/row" }
  { time = 1e6 * ($2 + $3) / $1; memory = 1024 * $4 / $1
    printf "%6d %6.2f %7.1f %6.1f %10d\n", $1, $2 + $3, time, $4 / 1024, memory
    if (NR == 1) { first_time = time; first_memory = memory } }
  END { exit !(NR == 4 && time <= 1.5 * first_time && memory <= 1.5 * first_memory) }'
