#!/usr/bin/env bash
# The Python module beside the programs, on the same input. PYTHON names an interpreter that has the module and pandas.
# shellcheck source=tests/bench/common.sh
source "$(dirname "$0")/common.sh"
python=${PYTHON:-python3}
if ! "$python" -c 'import wordlaws, pandas' 2>/dev/null; then
  skip Python "it needs PYTHON with wordlaws and pandas"
  exit
fi
text_inputs
[[ -f ids.npy ]] || "$python" -c 'import numpy, wordlaws; numpy.save("ids.npy", wordlaws.generate("hybrid", 2e7))'

# call JOB SETUP STATEMENT PROGRAM: the module may take 1.3 times as long as the program.
call() {
  local seconds
  seconds=$("$python" -W ignore -c "import json, numpy, pandas, pathlib, timeit, wordlaws; $2
print(sorted(timeit.repeat(lambda: $3, number=1, repeat=5))[2])")
  row "$1" 0.77 "$seconds" "$(alone "$4")"
}

heading "From Python" "module, s" "program, s"
documents="source = [json.loads(line)['text'] for line in open('english.jsonl', encoding='utf-8')]"
call "laws, a path" "source = pathlib.Path('english.txt')" "wordlaws.laws(source)" "wordlaws --summary english.txt"
call "laws, a str" "source = open('english.txt', encoding='utf-8').read()" "wordlaws.laws(source)" \
  "wordlaws --summary english.txt"
call "laws, a list of documents" "$documents" "wordlaws.laws(source)" "wordlaws --summary english.jsonl"
call "laws, a column of pandas" "$documents; source = pandas.Series(source)" "wordlaws.laws(source)" \
  "wordlaws --summary english.jsonl"
call "laws, a list of tokens" "source = open('tokens.txt', encoding='utf-8').read().split('\n')[:-1]" \
  "wordlaws.laws(source)" "wordlaws --summary tokens.txt"
call "laws, an array of ids" "source = numpy.load('ids.npy')" "wordlaws.laws(source)" "wordlaws --summary ids.npy"
