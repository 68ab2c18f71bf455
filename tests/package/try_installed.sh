#!/usr/bin/env bash
# try_installed.sh PREFIX: runs the examples of the installed README and tutorial in an empty folder, and checks what
# else the installation should hold.
set -euo pipefail
prefix=$1
share=$prefix/share
PATH=$prefix/bin:$PATH
trap 'echo "failed: $BASH_COMMAND" >&2' ERR
cd "$(mktemp -d)"
ln -s "$share/wordlaws" data

# A command starts with "$ ", and goes on after a backslash.
zcat -f "$share/doc/wordlaws/README.md" "$share/man/man7/wordlaws.7.gz" | sed 's/\\&//g; s/\\e/\\/g' |
  sed -n '/^\$ /{s///; :more; /\\$/{N; b more}; p}' >examples.sh
bash -e -o pipefail examples.sh >printed 2>notes || { cat notes >&2 && false; }
grep -qP '^789684\t12762\t' printed
for figure in laws.png controls.png agents.png; do test -s $figure; done

programs=$(zcat "$share/man/man7/wordlaws.7.gz" | grep -oP '(?<=Xr )\S+(?= 1)' | sort -u)
[[ $(wc -l <<<"$programs") == 18 ]]
for program in $programs; do
  "$prefix/bin/$program" --completion bash | cmp - "$share/bash-completion/completions/$program"
  "$prefix/bin/$program" --completion zsh | cmp - "$share"/zsh/*/"_$program"
  test -s "$share/man/man1/$program.1.gz"
done
ecgame-train --config data/presets/kato-small.conf --steps 1 --seeds 1-2 --out runs 2>/dev/null
msgstats runs | grep -q '"runs": *2'
test -x data/sweeps/train.sbatch
