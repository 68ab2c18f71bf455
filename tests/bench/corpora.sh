#!/usr/bin/env bash
# Gathers real prose in each script from Debian's documentation, dictionary and translation packages, into the folder
# that the argument names. The packages are unpacked there, not installed.
set -euo pipefail
export LC_ALL=C.UTF-8
mkdir -p "$1/packages"
cd "$1"
least_bytes=30000000

# The text of the packages' pages, manuals, dictionaries and message catalogues.
text_of() {
  local package
  for package; do
    if [[ ! -d packages/$package ]]; then
      (cd packages && apt-get -qq download "$package" 2>/dev/null && dpkg -x "${package}"_*.deb "$package" && rm "${package}"_*.deb)
    fi
    find "packages/$package" -type f \( -name '*.html' -o -name '*.dz' -o -name '*.[1-8].gz' -o -name '*.pod' \
      -o -name '*.rst.txt' -o -path '*/fortunes/*' ! -name '*.dat' \) -print0 | sort -z | xargs -0r zcat -f
    find "packages/$package" -type f -name '*.mo' -print0 | sort -z | xargs -0r msgunfmt --no-wrap 2>/dev/null |
      sed -n 's/^msgstr "\(.*\)"$/\1/p'
  done | iconv -c -f UTF-8 -t UTF-8 | LC_ALL=C sed 's/<[^<>]*>//g; s/\\f[BIRP]//g' | tr -d '\0'
}

# corpus NAME LETTERS PACKAGE...: the distinct lines that are mostly in the script. Where Debian has too little, they
# are repeated in other orders; NAME.distinct holds their size.
corpus() {
  local name=$1 letters=$2
  shift 2
  [[ -f $name.txt ]] && return
  echo "gathering $name" >&2
  # shellcheck disable=SC2016
  text_of "$@" | perl -CSD -ne 'BEGIN { $letters = shift; $letters = qr/$letters/ }
    s/^\s+//; next if $seen{$_}++; $n = () = /$letters/g; print if $n > 8 && 2 * $n > length' "$letters" >"$name.lines"
  stat -c %s "$name.lines" >"$name.distinct"
  cp "$name.lines" "$name.part"
  while (($(stat -c %s "$name.part") < least_bytes)); do shuf --random-source="$name.part" "$name.lines" >>"$name.part"; done
  mv "$name.part" "$name.txt"
  rm "$name.lines"
}

corpus english '[A-Za-z]' dict-gcide dict-wn dict-foldoc perl-doc python3.11-doc linux-doc-6.1
corpus french '\p{Latin}' stardict-xmlittre
corpus russian '\p{Cyrillic}' fortunes-ru manpages-ru libreoffice-help-ru gimp-help-ru debian-handbook mueller7-dict
corpus greek '\p{Greek}' libreoffice-help-el libreoffice-l10n-el gimp-help-el debian-handbook dict-freedict-ell-eng
corpus hindi '\p{Devanagari}' libreoffice-help-hi libreoffice-l10n-hi dict-freedict-eng-hin
corpus korean '\p{Hangul}' libreoffice-help-ko libreoffice-l10n-ko gimp-help-ko debian-handbook
corpus japanese '[\p{Hiragana}\p{Katakana}\p{Han}]' manpages-ja libreoffice-help-ja gimp-help-ja
corpus chinese '\p{Han}' manpages-zh fortunes-zh libreoffice-help-zh-cn libreoffice-help-zh-tw gimp-help-zh-cn
corpus thai '\p{Thai}' libreoffice-l10n-th
