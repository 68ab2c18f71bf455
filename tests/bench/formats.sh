#!/usr/bin/env bash
# The corpus readers, in megabytes a second. Transcripts, treebanks and MIDI are small real files, repeated.
# shellcheck source=tests/bench/common.sh
source "$(dirname "$0")/common.sh"
data=$baselines/../data

# repeat NAME BYTES FILE...
repeat() {
  local name=$1 bytes=$2
  shift 2
  [[ -f $name ]] && return
  : >"$name.part"
  while (($(stat -c %s "$name.part") < bytes)); do cat "$@" >>"$name.part"; done
  mv "$name.part" "$name"
}

# rate JOB TARGET FILE OPTION...
rate() {
  row "$1" "$2" 1 "$(awk "BEGIN { print $(stat -c %s "$3") / 1e6 / $(alone "tokenize ${*:3}") }")" | cut -c 1-39,51-60,70-
}

printf '\n%-38s %10s %8s\n' Readers MB/s target
mkdir -p packages
[[ -d packages/sbcl-source ]] || (cd packages && apt-get -qq download sbcl-source 2>/dev/null && dpkg -x sbcl-source_*.deb sbcl-source)
[[ -f all.lisp ]] || find packages/sbcl-source -name '*.lisp' -exec cat {} + >all.lisp
[[ -f all.hpp ]] || find /usr/include/boost/{asio,math,spirit,geometry} -name '*.hpp' -exec cat {} + | iconv -c -f UTF-8 >all.hpp
[[ -f all.py ]] || find /usr/lib/python3/dist-packages/{numpy,scipy} -name '*.py' -exec cat {} + | iconv -c -f UTF-8 >all.py
rate lisp 100 all.lisp
rate "code, C++" 100 all.hpp
rate "code, Python" 100 all.py
if [[ -d $data ]]; then
  repeat all.cha 30000000 "$data"/chat/*
  repeat all.conllu 30000000 "$data"/conllu/*
  repeat all.mid 8000000 "$data"/midi/*
  repeat gutenberg.txt 30000000 "$data"/books/les*
  repeat aozora.txt 10000000 "$data"/books/kokoro*
  [[ -f tei.xml ]] || { sed '/<body/q' "$data/documents/doyle-tei.xml" && for _ in {1..150}; do
    sed '1,/<body/d; /<\/body>/,$d' "$data/documents/doyle-tei.xml"
  done && sed -n '/<\/body>/,$p' "$data/documents/doyle-tei.xml"; } >tei.xml
  rate "xml, a TEI novel" 100 tei.xml
  rate chat 100 all.cha
  rate conllu 100 all.conllu
  rate midi 100 all.mid
  rate "gutenberg, Latin-1" 100 gutenberg.txt
  rate aozora 0 aozora.txt
else
  skip "chat, conllu, midi, gutenberg, aozora" "no $data"
fi
"$root/tests/bench/corpora.sh" .
[[ -f all.html ]] || find packages/python3.11-doc -name '*.html' -exec cat {} + >all.html
rate "html, Python's manual" 100 all.html
[[ -f french.jsonl ]] || jq -Rc '{id: input_line_number, text: .}' french.txt >french.jsonl
[[ -f french.json ]] || jq -s . french.jsonl >french.json
[[ -f french.csv ]] || { echo id,text && jq -r '[.id, .text] | @csv' french.jsonl; } >french.csv
for format in jsonl json csv; do rate "$format, a line a record" 0 "french.$format"; done
for option in --keep-case "--unit char" "--unit ngram:2" --drop-numbers --split-apostrophes "--locale tr" --keep-punctuation "--drop-repeats 50"; do
  # shellcheck disable=SC2086
  ROUNDS=3 rate "French, $option" 0 french.txt $option
done

heading "Records, beside their plain text" "jsonl, s" "text, s"
race wordlaws 0.5 "wordlaws french.jsonl" "wordlaws french.txt"
