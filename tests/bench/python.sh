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

# call JOB SETUP STATEMENT PROGRAM: the module may take 1.3 times as long as the program. They run in turn.
call() {
  local seconds
  seconds=$("$python" -W ignore -c "import json, numpy, pandas, pathlib, subprocess, timeit, wordlaws; $2
jobs = (lambda: $3, lambda: subprocess.run('$4'.split(), capture_output=True, check=True))
print(*numpy.median([[timeit.timeit(job, number=1) for job in jobs] for _ in range(${ROUNDS:-5})], axis=0))")
  row "$1" 0.77 "${seconds% *}" "${seconds#* }"
}

heading "From Python" "module, s" "program, s"
documents="source = [json.loads(line)['text'] for line in open('english.jsonl', encoding='utf-8')]"
call "laws, a path" "source = pathlib.Path('english.txt')" "wordlaws.laws(source)" "wordlaws --summary english.txt"
call "laws, a str" "source = open('english.txt', encoding='utf-8').read()" "wordlaws.laws(source)" \
  "wordlaws --summary english.txt"
call "laws, a list of documents" "$documents" "wordlaws.laws(source)" "wordlaws --summary english.jsonl"
call "laws, a column of pandas" "$documents; source = pandas.Series(source)" "wordlaws.laws(source)" \
  "wordlaws --summary english.jsonl"
call "laws, a list of records" "source = [json.loads(line) for line in open('english.jsonl', encoding='utf-8')]" \
  "wordlaws.laws(source)" "wordlaws --summary english.jsonl"
call "laws, a list of tokens" "source = open('tokens.txt', encoding='utf-8').read().split('\n')[:-1]" \
  "wordlaws.laws(source)" "wordlaws --summary tokens.txt"
call "laws, an array of ids" "source = numpy.load('ids.npy')" "wordlaws.laws(source)" "wordlaws --summary ids.npy"
[[ -f language-4096.tsv ]] || language 4096 4 8 8 >language-4096.tsv
rows="rows = numpy.loadtxt('language-4096.tsv')"
call "score, 4,096 messages" "$rows" "wordlaws.score(rows[:, 4:], rows[:, :4])" "msgstats language-4096.tsv"
[[ -f sizes.txt ]] || rankfreq tokens.txt | cut -f 2 | tail -n +2 >sizes.txt
call "powerfit, the counts of tokens" "sizes = numpy.loadtxt('sizes.txt')" "wordlaws.powerfit(sizes)" "powerfit sizes.txt"
call "train, 100 steps" "" "wordlaws.train(preset='abbreviation', steps=100)" "ecgame-train --preset abbreviation --steps 100"

heading "Against limits" "ours, ms" "limit, ms"
row "score, 100 messages" 1 "$("$python" -W ignore -c "import numpy, timeit, wordlaws; $rows; rows = rows[::41]
print(1000 * numpy.median(timeit.repeat(lambda: wordlaws.score(rows[:, 4:], rows[:, :4], permutations=0), number=1, repeat=501)))")" 1
