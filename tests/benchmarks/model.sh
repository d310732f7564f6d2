#!/usr/bin/env bash
# scripts/measure model [CONFIG]: the instructions and the time on one thread for a model's table at 12 token counts.
# The default model has DeepSeek-V3's layers. It fails above 2 billion instructions, which any server runs in a second.
set -euo pipefail
# shellcheck source=scripts/lib/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../scripts/lib/common.sh"

need_packages valgrind time
build_for_development build -- tilingcalc

sweep=("$root/build/tilingcalc" sweep "${1:-$root/testdata/models/latent_moe}" --soc 910b3 --tp 8 --quant w8a8
  --tokens 1:2048:x2 -j 1)
instructions=$(valgrind --tool=callgrind --callgrind-out-file=/dev/null "${sweep[@]}" 2>&1 >/dev/null | sed -n 's/.*Collected : //p')
seconds=$(command time -f '%U' "${sweep[@]}" 2>&1 >/dev/null | tail -n 1)
echo "12 token counts: $instructions instructions, $seconds s of CPU"
((instructions > 0 && instructions <= 2000000000))
