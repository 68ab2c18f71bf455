#!/usr/bin/env bash
# What a training step asks of a GPU, as the emulation of CUDA counts it. The counts depend on the tries' depth alone, so
# the networks are small.
# shellcheck source=tests/bench/common.sh
source "$(dirname "$0")/common.sh"

printf '\n%-20s %9s %9s %9s %9s\n' "A step on a GPU" launches products waits levels
for game in abbreviation:60 kato-preliminary:17; do
  rm -f counts.tsv
  EMULATED_COUNTS=counts.tsv WORDLAWS_CUDA_MODULE=$build/tests/libemulated_cuda.so \
    ecgame-train --preset "${game%:*}" --hidden 8 --batch 64 --steps 3 --device cuda >/dev/null 2>&1
  # The first step's line also has the launches that set the run up.
  awk -v name="${game%:*}" -v levels="${game#*:}" '$2 > 0 && ++steps == 2 {
    printf "%-20s %9d %9d %9d %9d\n", name, $1, $2, $3, levels }' counts.tsv
done
