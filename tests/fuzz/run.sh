#!/usr/bin/env bash
# run.sh FUZZER SECONDS [PARSER...]: fuzzes the parsers side by side, from the real files if there are any.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
data=${WORDLAWS_SHARED:-$root/../shared}/data
fuzzer=$(realpath "$1")
seconds=$2
shift 2
(($# > 0)) || set -- gutenberg aozora chat conllu lisp code midi numbers dumps npy interaction
cd "$(dirname "$fuzzer")"
shopt -s nullglob

seed() {
  local files=() file
  case $1 in
    gutenberg) files=("$data"/books/{moby,les*1,hong}*) ;;
    aozora) files=("$data"/books/kokoro*) ;;
    chat | conllu | midi) files=("$data/$1"/*) ;;
    lisp) echo '(defun f (|a b| #\( "s\"") #| c |# ;d' "'(#+x ?\\( #xF . 1.5))" >"lisp/seed" ;;
    code) files=("$root"/lib/text/{code,lisp}.cpp "$data"/../baselines/*.py) ;;
    numbers) printf 'a,b\r\n1,-2e3\r\n"3","4"\r\n' >numbers/table && printf 'x\n+1\n2.5e3\n' >numbers/list ;;
    dumps) files=("$data"/emergent/*.{txt,tsv,jsonl}) ;;
    npy) files=("$data"/emergent/*.npy) ;;
    interaction) files=("$data"/emergent/*.pt) ;;
  esac
  for file in "${files[@]}"; do
    head -c "$2" "$file" >"$1/head-${file##*/}"
    tail -c "$2" "$file" >"$1/tail-${file##*/}"
  done
}

jobs=()
for parser; do
  case $parser in dumps | npy | interaction | midi) longest=45000 ;; *) longest=2000 ;; esac
  mkdir -p "$parser"
  seed "$parser" $longest
  WORDLAWS_FUZZ=$parser "$fuzzer" -max_total_time="$seconds" -max_len=$longest -artifact_prefix="$parser-" "$parser" 2>"$parser.log" &
  jobs+=($!)
done
status=0
for job in "${jobs[@]}"; do wait "$job" || status=1; done
for parser; do echo "$parser: $(grep -E '^Done|^SUMMARY' "$parser.log" || tail -n 1 "$parser.log")"; done
exit $status
