#!/usr/bin/env bash
# The text tools beside their peers.
# shellcheck source=tests/bench/common.sh
source "$(dirname "$0")/common.sh"
text_inputs

heading "Words"
if [[ -f $baselines/icu_words.cpp ]]; then
  [[ -x icu_words ]] || c++ -O2 -std=c++23 "$baselines/icu_words.cpp" -licuuc -o icu_words
  for job in english:20 french:20 russian:10 greek:10 hindi:10 korean:10 japanese:8 chinese:8 thai:1.8; do
    text=${job%:*}.txt
    cmp <(tokenize --format text "$text") <(./icu_words <"$text")
    race "tokenize ${job%:*} ($(($(stat -c %s "$text") / 1000000)) MB)" "${job#*:}" "tokenize $text" "./icu_words <$text"
  done
  head -c 30000000 french.txt | sed '$d' >french-30.txt
  race "wordlaws french (30 MB)" 25 "wordlaws french-30.txt" \
    "./icu_words <french-30.txt | /usr/bin/python3 $baselines/three_laws.py"
else
  skip "tokenize, wordlaws" "no $baselines"
fi

heading "Analysers"
for file in tokens.txt mixed.txt; do
  for tool in rankfreq heaps rareintervals; do
    race "$tool $file" 15 "$tool $file" "mawk '{ n[\$0]++ } END { for (w in n) print n[w], w }' $file"
  done
done
if command -v duckdb >/dev/null; then
  # counted_by_duckdb QUERY: the command that ranks the words w of a query.
  counted_by_duckdb() { printf 'duckdb -csv -c %q' "select w, count(*) n from ($1) group by w order by n desc"; }
  for file in tokens.txt mixed.txt; do
    race "rankfreq $file, DuckDB" 8 "rankfreq $file" \
      "$(counted_by_duckdb "from read_csv('$file', columns = {w: 'varchar'}, quote = '', delim = '\t', auto_detect = false)")"
  done
  race "words of JSON Lines, DuckDB" 8 "tokenize english.jsonl | rankfreq" \
    "$(counted_by_duckdb "select unnest(regexp_extract_all(lower(text), '[\pL\pN]+')) w from 'english.jsonl'")"
else
  skip DuckDB "no duckdb; conda-forge has it as duckdb-cli"
fi
[[ -f integers.txt ]] || simon-gen -n 170e6 | rareintervals | head -n 10000000 >integers.txt
[[ -f reals.txt ]] || mawk '{ printf "%.15g\n", $1 + rand() }' integers.txt >reals.txt
for kind in integers reals; do
  race "acf, 10 million $kind" 3 "acf $kind.txt" "/usr/bin/python3 -c \"import numpy as np; x = np.loadtxt('$kind.txt'); \
x -= x.mean(); print(np.fft.irfft(abs(np.fft.rfft(x, 2 * len(x))) ** 2)[1:1001])\""
done

heading "Generators"
for tool in simon-gen pygen hybrid-gen; do race "$tool, 100 million tokens" 0.5 "$tool -n 1e8" "seq 100000000"; done

heading "One line of input" "ours, s" "limit, s"
echo 'Call me Ishmael 日本語' >line.txt
echo {a..z} {a..z} >line-tokens.txt
for job in "tokenize line.txt:0.025" "wordlaws line.txt:0.025" "rankfreq line-tokens.txt:0.01" "heaps line-tokens.txt:0.01" \
  "rareintervals line-tokens.txt:0.01" "seq 9 | acf:0.01" "pygen -n 1:0.01"; do
  row "${job%:*}" 1 "$(alone "${job%:*}" 51)" "${job#*:}"
done

printf '\nPeak memory, MB\n'
for job in "tokenize english.txt" "tokenize chinese.txt" "rankfreq tokens.txt" "heaps tokens.txt" \
  "rareintervals tokens.txt" "simon-gen -n 1e8"; do
  # shellcheck disable=SC2086
  printf '%-38s %10.0f\n' "$job" "$(peak_megabytes $job)"
done
