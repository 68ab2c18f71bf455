#!/usr/bin/env bash
# Fits, controls and the scores of languages, beside their peers or their time limits.
# shellcheck source=tests/bench/common.sh
source "$(dirname "$0")/common.sh"
data=$baselines/../data

heading "Against peers"
if [[ -d $data ]]; then
  # A precision of 0.0158 is 1,000 samples to plfit.
  ROUNDS=1 race "powerfit, 1,000 samples" 5 "powerfit --bootstrap 1000 $data/counts/words.txt" "plfit -p exact -e 0.015811 $data/counts/words.txt"
else
  skip "powerfit, controls" "no $data"
fi
language 4096 4 8 8 >language-4096.tsv
ROUNDS=3 race "topsim, 4,096 meanings, Hamming" 50 "msgstats --distance hamming language-4096.tsv" "/usr/bin/python3 -c \"import numpy as np; \
from scipy.spatial.distance import pdist; from scipy.stats import spearmanr; x = np.loadtxt('language-4096.tsv'); \
print(spearmanr(pdist(x[:, :4], 'hamming'), pdist(x[:, 4:], 'hamming'))[0])\""

heading "Against limits" "ours, s" "limit, s"
language 50000 5 9 30 >language-50000.tsv
row "topsim, 50,000 of length 30, edit" 1 "$(alone "msgstats language-50000.tsv" 1)" 20
[[ ! -d $data ]] || row "400 controls of Les Misérables" 1 "$(alone "wordlaws $data/books/les* --null shuffle,simon,pitman-yor,hybrid" 3)" 10
"$root/tests/bench/corpora.sh" .
mkdir -p survey
for i in {1..6}; do
  for text in english french; do [[ -f survey/$i-$text-000 ]] || split -C 1000000 -d -a 3 $text.txt "survey/$i-$text-"; done
done
find survey -name '*-*-*' -size +970k | sort | sed -n 1,1000p >survey.list
row "--each, $(wc -l <survey.list) files of 1 MB" 1 "$(alone "wordlaws --each --files-from survey.list" 1)" 15
row "all measures, 100 MB" 1 "$(alone "wordlaws --measures all english.txt" 1)" 20
if [[ -d $data ]]; then
  compare="wordlaws $data/documents/stories-gpt2.json --by key --compare --report compare.html"
  row "--compare, 1,000 stories" 1 "$(alone "$compare" 3)" 5
  row "--compare --measures all" 1 "$(alone "$compare --measures all" 1)" 60
fi
