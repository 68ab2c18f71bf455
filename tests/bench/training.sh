#!/usr/bin/env bash
# ecgame-train beside the same game in PyTorch. PYTHON names an interpreter that has torch.
# shellcheck source=tests/bench/common.sh
source "$(dirname "$0")/common.sh"
python=${PYTHON:-python3}
if [[ ! -f $baselines/signaling_game.py ]] || ! "$python" -c 'import torch' 2>/dev/null; then
  skip training "it needs $baselines, and PYTHON with torch"
  exit
fi

baseline=signaling_game.py
small="--space zipf:100 --alphabet 40 --max-length 30 --hidden 100 --layer-norm"
channel="--space zipf:1000 --alphabet 40 --max-length 30 --hidden 250 --batch 5120"
stack="--space attributes:4,8 --receiver stack --final-eos free --layer-norm --hidden 512 --batch 8192"
dyck="--space dyck:4,8 --receiver stack --final-eos free --layer-norm --hidden 128 --batch 1024"

# These leave the milliseconds a step of the last STEPS in ms, and the peak memory in mb.
ours() {
  local steps=$1
  shift
  /usr/bin/time -o peak.txt -f %M ecgame-train --out run --report-every "$steps" "$@" >/dev/null 2>&1
  ms=$(tail -n 1 run/log.jsonl | jq .ms_per_step)
  mb=$(($(<peak.txt) / 1000))
}
# The peer does the same work at every step, trained or not. Its first step is left out, and its faster precision taken.
peer() {
  local steps=$1 precision time
  shift
  peer_ms=
  for precision in ${PEER_PRECISIONS:-f32 bf16}; do
    # shellcheck disable=SC2046
    time=$(/usr/bin/time -o peak.txt -f %M "$python" "$baselines/$baseline" "$@" --steps $((steps + 1)) --report-every 1 \
      $([[ $precision == f32 ]] || echo --bf16) | jq -s '[.[1:][].ms_per_step] | sort | .[(length - 1) / 2 | floor]')
    [[ -n $peer_ms ]] && awk "BEGIN { exit $time < $peer_ms }" && continue
    peer_ms=$time
    peer_mb=$(($(<peak.txt) / 1000))
  done
}

# compare JOB TARGET STEPS LATE OPTION...: from fresh weights, and if LATE is not 0 after that many steps as well.
# With JOBS_LIKE set, only the jobs that match it are run.
compare() {
  local job=$1 target=$2 steps=$3 late=$4
  shift 4
  [[ $job =~ ${JOBS_LIKE:-.} ]] || return 0
  peer "$steps" "$@"
  rm -rf run
  ours "$steps" "$@" --steps $((2 * steps))
  row "$job" "$target" "$ms" "$peer_ms"
  if ((late > 0)); then
    ours "$steps" --resume --steps $((late - 2 * steps)) --report-every "$late"
    ours "$steps" --resume --steps "$late"
    row "  at step $late, length $(tail -n 1 run/log.jsonl | jq '.train_length * 10 | round / 10')" "$target" "$ms" "$peer_ms"
  fi
  row "  peak memory, MB" 2 "$mb" "$peer_mb"
}

heading "A step" "ours, ms" "peer, ms"
# shellcheck disable=SC2086
{
  compare small 10 20 2000 $small
  compare channel 5.5 3 0 $channel
  for branching in learned:10 left:10 random:4; do
    compare "stack, ${branching%:*}" "${branching#*:}" 2 "${LATE:-40}" $stack --branching "${branching%:*}"
    compare "dyck, ${branching%:*}" "${branching#*:}" 20 2000 $dyck --branching "${branching%:*}"
  done
}
baseline=referential_game.py
referential="--task discrimination --space attributes:4,10 --candidates 16 --fixed-length --alphabet 20 --max-length 10
  --hidden 256 --batch 1024 --layer-norm"
# shellcheck disable=SC2086
{
  compare "referential, Reinforce" 3 20 400 $referential --entropy 0.1
  compare "referential, Gumbel-Softmax" 2 20 400 $referential --estimator gumbel
  rm -rf run
  ours 100 $small --steps 100
  pair_ms=$ms
  rm -rf run
  ours 100 $small --steps 100 --senders 10 --receivers 10
  row "small, 10 and 10 agents (peer: a pair)" 0.83 "$ms" "$pair_ms"
}
heading "A whole run" "ours, s" "limit, s"
row "abbreviation" 1 "$(alone "ecgame-train --preset abbreviation" 1)" 120
"$build/tests/product_share"
