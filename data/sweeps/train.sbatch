#!/usr/bin/env bash
# A sweep as a Slurm job array; see wordlaws-cluster(7).
#   sbatch --array=1-N train.sbatch SWEEP [OPTION...]
# SWEEP has an ecgame-train command on each line. Tasks take the lines in turn with seed 1, then with seed 2, and so on.
#SBATCH --job-name=ecgame-train
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail

sweep=${1:?name the file of commands}
shift
mapfile -t commands < <(sed $'1s/^\xEF\xBB\xBF//; s/\r$//; /^[[:space:]]*\\(#\\|$\\)/d' "$sweep")
task=$((${SLURM_ARRAY_TASK_ID:?run this with sbatch --array} - 1))
if ((${#commands[@]} == 0 || task < 0)); then
  echo "train.sbatch: $sweep must hold commands, and --array must start at 1" >&2
  exit 2
fi

# With exec, Slurm waits for the trainer itself, which saves a checkpoint on SIGTERM.
words=()
eval "words=(${commands[task % ${#commands[@]}]}"$'\n)'
exec "${words[@]}" --seeds $((task / ${#commands[@]} + 1)) --threads "${SLURM_CPUS_PER_TASK:-1}" "$@"
