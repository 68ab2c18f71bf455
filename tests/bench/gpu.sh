#!/usr/bin/env bash
# All that a first run on a GPU should give, in under 8 minutes. Each part has a time limit, and a failure does not stop
# the rest; the exit status is then 1.
#
#   gpu.sh [tests] [sanitizer] [speed] [kernels]
#
# It needs only ecgame-train and wordlaws_tests on the PATH, and for the peer PyTorch and the baselines.
#   BASELINES     the folder of signaling_game.py; by default `baselines` beside the programs' own folder
#   PYTHON        an interpreter that has torch
#   LOGS          where the full output is kept; by default a new temporary folder
#   STEPS         the length of a timed run; 1000 by default
#   GAME_OPTIONS  more options for both sides, PEER_OPTIONS those of the peer alone, and TESTS the tests' tags
set -uo pipefail
export LC_ALL=C PYTHONUNBUFFERED=1
baselines=${BASELINES:-$(dirname "$(command -v ecgame-train)")/../baselines}
logs=${LOGS:-$(mktemp -d)}
runs=$(mktemp -d)
trap 'rm -rf "$runs"' EXIT
mkdir -p "$logs"
steps=${STEPS:-1000}
status=0

stack="--space attributes:4,8 --receiver stack --final-eos free --layer-norm --hidden 512 --batch 8192"
names=(channel stack-learned stack-random)
targets=(5 5 3)
games=("--space zipf:1000 --alphabet 40 --max-length 30 --hidden 250 --batch 5120" "$stack" "$stack --branching random")

# limited SECONDS NAME COMMAND...: keeps the command's output as NAME.log, and says if it failed.
limited() {
  local seconds=$1 name=$2
  shift 2
  timeout -k 2 "$seconds" "$@" >"$logs/$name.log" 2>&1 && return
  echo "FAILED: $name, with status $? (124 is its limit of $seconds s)"
  tail -n 15 "$logs/$name.log"
  return 1
} >&2

run_tests() {
  TEST_ON_CUDA=1 limited 60 tests wordlaws_tests "${TESTS:-[device],[large]}" || return
  echo "tests: $(grep . "$logs/tests.log" | tail -n 1)"
}

# These games reach every kernel, with rows for a tile and rows for a whole block.
run_sanitizer() {
  local tool=$1 game number=0 failed=0 pid pids=()
  if ! command -v compute-sanitizer >/dev/null; then
    echo "$tool: skipped, since there is no compute-sanitizer"
    return
  fi
  for game in "--space zipf:30 --alphabet 9 --baseline per-input --noise 0.1 --objective joint --prior monkey" \
    "--space dyck:2,4 --meaning-coder lstm --sender gru --receiver stack --stack-norm --objective vae --layer-norm"; do
    # shellcheck disable=SC2086
    limited 60 "$tool-$((++number))" compute-sanitizer --tool "$tool" --error-exitcode 1 --kernel-name kns=run_parts \
      ecgame-train --device cuda --hidden 21 --max-length 4 --batch 300 --steps 1 $game &
    pids+=($!)
  done
  for pid in "${pids[@]}"; do wait "$pid" || failed=1; done
  if grep -qs 'Device not supported' "$logs/$tool-1.log"; then
    echo "$tool: skipped, since compute-sanitizer does not work here"
    return
  fi
  echo "$tool: $(grep -h SUMMARY "$logs/$tool"-?.log | tr -s '=\n' ' ')"
  return "$failed"
}

# last_steps FILE...: the milliseconds in which the runs of these logs together take a step, by their last reports.
last_steps() {
  local file
  for file; do grep -o '"ms_per_step": *[0-9.]*' "$file" | tail -n 1; done | awk -F : '{ rate += 1 / $2 } END { print 1 / rate }'
}

# await_reports DEADLINE COUNT FILE...: waits until each has gained so many lines.
await_reports() {
  local deadline=$1 count=$2 file
  local -A wanted
  shift 2
  for file; do wanted[$file]=$(($(wc -l <"$file") + count)); done
  for file; do
    until (($(wc -l <"$file") >= wanted[$file])); do
      ((SECONDS < deadline)) || return
      sleep 0.05
    done
  done
}

# time_peer NAME OPTION...: sets peer_eight and peer_one. The peer does the same work at every step, so it is timed for a
# few, once all eight processes are under way and again once seven of them have been ended.
time_peer() {
  local name=$1 deadline=$((SECONDS + 40)) seed pids=() files=()
  shift
  peer_eight='' peer_one=''
  if [[ ! -f $baselines/signaling_game.py ]]; then
    echo "$name: the peer is skipped, since there is no $baselines"
    return
  fi
  for seed in 1 2 3 4 5 6 7 8; do
    files+=("$runs/peer-$seed.jsonl")
    : >"${files[-1]}"
    # shellcheck disable=SC2086
    OMP_NUM_THREADS=1 timeout -s KILL 42 "${PYTHON:-python3}" "$baselines/signaling_game.py" "$@" --seed $seed --steps 1000000 \
      --report-every 10 ${PEER_OPTIONS---device cuda --graph --bf16} >"${files[-1]}" 2>"$logs/$name-peer.log" &
    pids+=($!)
  done
  await_reports $deadline 1 "${files[@]}" && await_reports $deadline 2 "${files[@]}" && peer_eight=$(last_steps "${files[@]}")
  kill "${pids[@]:1}" 2>/dev/null
  wait "${pids[@]:1}"
  await_reports $deadline 6 "${files[0]}" && peer_one=$(last_steps "${files[0]}")
  kill "${pids[0]}" 2>/dev/null
  wait "${pids[0]}"
  [[ -n $peer_eight && -n $peer_one ]] && return
  echo "FAILED: the peer of $name, which did not report within 40 s"
  tail -n 5 "$logs/$name-peer.log"
  return 1
}

# time_ours NAME TARGET PEER_MS SECONDS SEEDS OPTION...: prints a row. Our runs are timed whole, with their start, their
# evaluation and their checkpoints, and the peer by its steps alone. `Late` is the last fifth of the steps.
time_ours() {
  local name=$1 target=$2 peer=$3 seconds=$4 seeds=$5 start=$EPOCHREALTIME
  shift 5
  limited "$seconds" "$name-$seeds" ecgame-train "$@" --device cuda --steps "$steps" --report-every $((steps / 5)) \
    --seeds "1-$seeds" --threads 8 --out "$runs/$name-$seeds" || return
  awk -v name="$name" -v seeds="$seeds" -v steps="$steps" -v start="$start" -v end="$EPOCHREALTIME" -v target="$target" \
    -v late="$(last_steps "$runs/$name-$seeds"/*/log.jsonl)" -v peer="$peer" 'BEGIN {
    ours = 1000 * (end - start) / steps / seeds
    printf "%-14s %5d %8.2f %8.2f %10.0f", name, seeds, ours, late, 3.6e6 / ours / steps
    if (peer == "") { print ""; exit }
    printf " %8.2f %10.0f %6.2f %6.2f %6s%s\n", peer, 3.6e6 / peer / steps, peer / ours, peer / late, target,
      seeds == 8 && peer / ours < target ? "  MISSED" : "" }'
}

# shellcheck disable=SC2086
run_speed() {
  local i failed=0
  printf '\nRuns of %s steps\n%-14s %5s %8s %8s %10s %8s %10s %6s %6s %6s\n' "$steps" \
    game seeds "ms/step" late runs/hour peer "its runs" ratio late target
  for i in "${!names[@]}"; do
    time_peer "${names[i]}" ${games[i]} ${GAME_OPTIONS:-} || failed=1
    time_ours "${names[i]}" "" "$peer_one" 15 1 ${games[i]} ${GAME_OPTIONS:-} || failed=1
    time_ours "${names[i]}" "${targets[i]}" "$peer_eight" 55 8 ${games[i]} ${GAME_OPTIONS:-} || failed=1
    [[ -f $runs/${names[i]}-1/seed-1/language.tsv && -f $runs/${names[i]}-8/seed-1/language.tsv ]] || continue
    cmp -s "$runs/${names[i]}"-{1,8}/seed-1/checkpoint.safetensors && continue
    echo "FAILED: seed 1 of ${names[i]} gives another run beside seven others than alone"
    failed=1
  done
  return $failed
}

# A run that was timed above is taken further, so that its messages are as long as a trained sender's.
# shellcheck disable=SC2086
run_kernels() {
  local i name run from count=$((steps / 10 + 1)) failed=0
  for i in "${!names[@]}"; do
    name=${names[i]} run=$runs/${names[i]}-1/seed-1 from=0
    [[ -f $run/language.tsv ]] && from=$steps
    rm -f "$logs/$name-kernels.tsv"
    WORDLAWS_CUDA_PROFILE=$logs/$name-kernels.tsv limited 12 "$name-kernels" ecgame-train ${games[i]} ${GAME_OPTIONS:-} \
      --device cuda --resume --out "$run" --steps $((from + count)) --report-every $((from + count)) || failed=1
    printf '\n%s, %s steps from step %s and one evaluation\n%8s %8s  kernel\n' "$name" $count $from calls ms/step
    sort -t $'\t' -k 2,2gr "$logs/$name-kernels.tsv" | awk -F '\t' -v steps=$count '
      NR <= 12 { printf "%8.1f %8.3f  %s\n", $1 / steps, $2 / steps, $3 }
      { calls += $1; time += $2 } END { printf "%8.1f %8.3f  in all\n", calls / steps, time / steps }'
  done
  return $failed
}

parts=" ${*:-tests sanitizer speed kernels} "
echo "GPU: $(timeout 10 nvidia-smi --query-gpu=name,driver_version --format=csv,noheader 2>/dev/null || echo none found)"
# The checks are not timed, so they run side by side.
checks=()
if [[ $parts == *" tests "* ]]; then
  run_tests &
  checks+=($!)
fi
for tool in memcheck racecheck synccheck; do
  [[ $parts == *" sanitizer "* ]] || break
  run_sanitizer $tool &
  checks+=($!)
done
for pid in "${checks[@]}"; do wait "$pid" || status=1; done
if [[ $parts == *" speed "* ]]; then run_speed || status=1; fi
if [[ $parts == *" kernels "* ]]; then run_kernels || status=1; fi
printf '\nThat took %s s. The logs are in %s.\n' $SECONDS "$logs"
exit $status
