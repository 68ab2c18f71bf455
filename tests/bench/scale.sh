#!/usr/bin/env bash
# Time and memory of each job on an input and on one ten times as large, and of every way to read a text.
# It needs 4 GB of memory and 8 GB of disk.
# shellcheck source=tests/bench/common.sh
source "$(dirname "$0")/common.sh"
"$root/tests/bench/corpora.sh" .
mkdir -p scale && cd scale

# make_inputs TENTHS
make_inputs() {
  [[ -f made-$1 ]] && return
  head -c "$1"0000000 ../english.txt | sed '$d' >"text-$1"
  tokenize "text-$1" >"tokens-$1"
  rankfreq "tokens-$1" >"table-$1"
  seq -f w%.0f $(($1 * 2000000)) | shuf --random-source=../english.txt >"distinct-$1"
  simon-gen -n $(($1 * 200000)) --alpha 0.5 | sed "s/^/$(printf 'x%.0s' {1..192})/" >"long-$1"
  mawk "BEGIN { for (i = 0; i < $1 * 1e7; i++) print \"the\" }" >"same-$1"
  mawk "BEGIN { srand(1); for (i = 0; i < $1 * 1e6; i++) print (1 - rand()) ^ -0.7 }" >"reals-$1"
  language $(($1 * 10000)) 5 10 10 >"language-$1"
  mkdir -p "tiny-$1" && head -c $(($1 * 4000000)) ../english.txt | sed '$d' | split -C 400 -d -a 6 - "tiny-$1/"
  seq $(($1 * 1000000)) >"uniform-$1"
  { language 9999 4 10 10 && language 1 4 10 $(($1 * 60000)); } >"long-message-$1"
  perl -CO -e "print 'a', qq(\\x{301}\\x{323}\\x{345}) x ($1 * 15000)" >"marks-$1"
  perl -e "print 'R\"a\" ' x ($1 * 15000)" >"raw-$1.c"
  perl -e "print 'x=(/[ ' x ($1 * 15000)" >"pattern-$1.js"
  touch "made-$1"
}
make_inputs 1
make_inputs 10

# cost COMMAND: the seconds and peak megabytes of the quicker of two runs.
cost() {
  for _ in 1 2; do
    /usr/bin/time -o cost.txt -f '%e %M' bash -o pipefail -c "$1" >/dev/null 2>stderr.txt || { cat stderr.txt >&2 && exit 1; }
    cat cost.txt
  done | sort -g | awk 'NR == 1 { printf " %8.2f %6.0f", $1, $2 / 1000 }'
}

# A few of the tiny files, which are cut from the middle of a text, look like JSON or CSV.
as_text="--include '*' --format text"
# In a command, @ stands for 1 and then for 10.
printf '\n%-62s %8s %6s %8s %6s\n' Growth 's' MB 's, 10x' MB
for command in {tokenize,wordlaws}' text-@' \
  'tokenize text-@ '{--keep-punctuation,'--drop-repeats 5000','--unit char'} \
  'wordlaws text-@ '{'--unit ngram:5','--chunks 1e4','--report page.html','--null shuffle,hybrid --replicates 5'} \
  {rankfreq,heaps,wordlaws}' '{distinct,long,same}-@ 'fluctuation distinct-@' \
  'rankfreq tokens-@ '{'--output-format csv','--output-format jsonl','--plot figure.png'} \
  'fluctuation tokens-@ --method '{taylor,ebeling} {'rankfreq --merge',powerfit,msgstats}' table-@' \
  {acf,powerfit,'fluctuation --method dfa'}' reals-@' {msgstats,msgdump,'msgdump --unit segment'}' language-@' \
  {tokenize,wordlaws,'wordlaws '{--each,'--each --summary','--chunks 100'}}" tiny-@ $as_text" \
  'powerfit uniform-@' 'msgstats long-message-@ --distance '{edit,hamming} \
  'tokenize '{'--format text marks-@','--format code raw-@.c','--format code pattern-@.js'} \
  'ecgame-train --space zipf:@e5 --steps 1 --alphabet 40 --max-length 4 --hidden 16 --batch 32' \
  'hybrid-gen -n @e8' 'for _ in {1..@}; do cat tokens-10{,,,,,,}; done | '{rankfreq,wordlaws}; do
  printf %-62s "$command"
  cost "${command//@/1}"
  cost "${command//@/10}"
  echo
done

heading "100 MB of text to words, against unpacking"
race "from a pipe, against cat" 0 "cat text-10 | tokenize" "cat text-10 | cat"
for packer in gzip zstd bzip2 'xz -1' 'xz -1 -T2'; do
  [[ -f "packed $packer" ]] || $packer <text-10 >"packed $packer"
  ROUNDS=3 race "$packer" 0 "tokenize 'packed $packer'" "$packer -d <'packed $packer'"
done
