# shellcheck shell=bash
# Sourced by the benchmarks: where things are, and how two commands are timed against each other.
set -euo pipefail
export LC_ALL=C
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
build=${BUILD:-$root/build}
# The peers that Debian does not package. Without them, their rows are skipped.
baselines=${WORDLAWS_SHARED:-$root/../shared}/baselines
export PATH=$build/bin:$PATH baselines
mkdir -p "$build/bench"
cd "$build/bench"

seconds_of() {
  local start=$EPOCHREALTIME
  eval "$1" >/dev/null 2>stderr.txt || { cat stderr.txt >&2 && exit 1; }
  awk "BEGIN { print $EPOCHREALTIME - $start }"
}

median() { printf '%s\n' "$@" | sort -g | awk '{ v[NR] = $1 } END { print v[int((NR + 1) / 2)] }'; }

heading() { printf '\n%-38s %10s %10s %8s %8s\n' "$1" "${2:-ours, s}" "${3:-peer, s}" ratio target; }
skip() { printf '%-38s skipped: %s\n' "$1" "$2"; }

# row JOB TARGET OURS PEER: the peer's figure over ours should reach the target.
row() {
  awk -v job="$1" -v target="$2" -v ours="$3" -v peer="$4" 'BEGIN {
    printf "%-38s %10.4g %10.4g %8.2f %8s%s\n", job, ours, peer, peer / ours, target, peer / ours < target ? "  MISSED" : "" }'
}

# race JOB TARGET OURS PEER: runs the two commands in turn, so that both meet the same noise, and compares medians.
race() {
  local ours=() peer=() round
  for ((round = 0; round < ${ROUNDS:-5}; round++)); do
    ours+=("$(seconds_of "$3")")
    peer+=("$(seconds_of "$4")")
  done
  row "$1" "$2" "$(median "${ours[@]}")" "$(median "${peer[@]}")"
}

# alone COMMAND [ROUNDS]: its median time.
alone() {
  local times=() round
  for ((round = 0; round < ${2:-${ROUNDS:-5}}; round++)); do times+=("$(seconds_of "$1")"); done
  median "${times[@]}"
}

# peak_megabytes PROGRAM ARGUMENT...
peak_megabytes() {
  /usr/bin/time -o peak.txt -f %M "$@" >/dev/null 2>&1
  awk '{ print $1 / 1000 }' peak.txt
}

# language SIZE ATTRIBUTES VALUES LENGTH: meanings and messages that have some structure and some noise.
language() {
  mawk -v n="$1" -v attributes="$2" -v values="$3" -v size="$4" 'BEGIN { srand(1); for (i = 0; i < n; i++) {
    for (a = 0; a < attributes; a++) printf "%d%s", v[a] = int(i / values ^ a) % values, a + 1 < attributes ? " " : "\t"
    for (s = 0; s < size; s++) printf "%d%s", 1 + (rand() < 0.5 ? v[s % attributes] : int(rand() * values)), s + 1 < size ? " " : "\n" } }'
}

# text_inputs: the corpora; 20 million tokens of two languages and 5 million of eight scripts; and English as records.
text_inputs() {
  local name
  "$root/tests/bench/corpora.sh" .
  [[ -f tokens.txt ]] || tokenize --first 2e7 english.txt french.txt >tokens.txt
  [[ -f mixed.txt ]] || for name in english french russian greek hindi korean japanese chinese; do
    tokenize --first 625000 "$name.txt"
  done >mixed.txt
  [[ -f english.jsonl ]] || paste -d $'\1' - - - - - - - - - - - - - - - - - - - - <english.txt |
    jq -cR '{text: split("\u0001") | join("\n")}' >english.jsonl
}
