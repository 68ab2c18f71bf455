#!/usr/bin/env bash
# run.sh FUZZER SECONDS [PARSER...]: fuzzes each parser for so long, one on each core, from the real files if there are any.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
data=${WORDLAWS_SHARED:-$root/../shared}/data
fuzzer=$(realpath "$1")
seconds=$2
shift 2
(($# > 0)) || set -- auto gutenberg aozora chat conllu lisp code midi jsonl json counts vertical tagged tsv csv html xml \
  epub srt vtt ids numbers dumps npy interaction
cd "$(dirname "$fuzzer")"
shopt -s nullglob

seed_epub() {
  mkdir -p book/META-INF
  echo "<c><rootfile full-path='p'/></c>" >book/META-INF/container.xml
  echo "<p><item id='a' href='a%20b' media-type='xml'/><itemref idref='a'/></p>" >book/p
  echo "<p>Words</p>" >"book/a b"
  (cd book && cmake -E tar cf ../epub/seed --format=zip ./*)
}

seed() {
  local files=() file
  case $1 in
    auto) files=("$data"/ordinary/*) ;;
    gutenberg) files=("$data"/books/{moby,les*1,hong}* "$data"/ordinary/pg-*) ;;
    jsonl | json) files=("$data"/{ordinary,documents,emergent}/*.json*) ;;
    counts | tsv | csv) files=("$data"/ordinary/{freq-*,*.[ct]sv}) && printf 'n,text\n1,"a\n""b"\n2,[1]\n' >"$1/seed" ;;
    vertical | tagged | srt | vtt) files=("$data"/ordinary/{corpus.vrt,tagged.txt,film.*}) ;;
    html | xml)
      files=("$data"/ordinary/book* "$data"/documents/*.xml)
      echo "<!DOCTYPE a [<!ENTITY e '<b>&#65;</b>'>]><a x='&e;'><script>&e;</script><![CDATA[&]]><!-- c --></a>" >"$1/seed"
      ;;
    epub) seed_epub ;;
    ids) files=("$data"/{emergent,ordinary}/*.npy) ;;
    aozora) files=("$data"/books/kokoro* "$data"/ordinary/aozora*) ;;
    chat | conllu | midi) files=("$data/$1"/* "$data"/ordinary/*.{cha,conllu*,mid,rmi}) ;;
    lisp) echo '(defun f (|a b| #\( "s\"") #| c |# ;d' "'(#+x ?\\( #xF . 1.5))" >"lisp/seed" ;;
    code) files=("$root"/lib/text/formats/{code,lisp}.cpp "$data"/../baselines/*.py) ;;
    numbers) printf 'a,b\r\n1,-2e3\r\n"3","4"\r\n' >numbers/table && printf 'x\n+1\n2.5e3\n' >numbers/list ;;
    dumps) files=("$data"/emergent/*.{txt,tsv,jsonl} "$data"/ordinary/*.{msg,jsonl,tsv}) ;;
    npy) files=("$data"/{emergent,ordinary}/*.npy) ;;
    interaction) files=("$data"/{emergent,ordinary}/*.pt) ;;
  esac
  for file in "${files[@]}"; do
    head -c "$2" "$file" >"$1/head-${file##*/}"
    tail -c "$2" "$file" >"$1/tail-${file##*/}"
  done
}

status=0
running=0
for parser; do
  case $parser in dumps | npy | interaction | midi) longest=45000 ;; *) longest=2000 ;; esac
  mkdir -p "$parser"
  seed "$parser" $longest
  ((running < ${JOBS:-$(nproc)})) || { wait -n || status=1; running=$((running - 1)); }
  # A file from zstd --long=31 rightly reserves 2 GiB, of which it touches only what it fills.
  WORDLAWS_FUZZ=$parser "$fuzzer" -max_total_time="$seconds" -max_len=$longest -timeout=10 -malloc_limit_mb=2200 \
    -artifact_prefix="$parser-" "$parser" 2>"$parser.log" &
  running=$((running + 1))
done
for (( ; running > 0; running--)); do wait -n || status=1; done
for parser; do echo "$parser: $(grep -E '^Done|^SUMMARY' "$parser.log" || tail -n 1 "$parser.log")"; done
exit $status
