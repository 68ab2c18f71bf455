#!/usr/bin/env bash
# Rewrites the OPTIONS section of each program's page from the program's own options.
# Usage: man/update.sh FOLDER_OF_PROGRAMS
set -euo pipefail

for program in "$1"/*; do
  page=$(dirname "$0")/$(basename "$program").1
  before=$(sed '/^\.Sh OPTIONS$/,$d' "$page")
  options=$("$program" --options-section)
  after=$(sed '1,/^\.Sh OPTIONS$/d' "$page" | sed -n '/^\.Sh /,$p')
  printf '%s\n' "$before" "$options" "$after" >"$page"
done
