// The completion scripts, in the real shells.
#include "support/harness.h"

namespace wordlaws {

TEST_CASE("bash completes options and their values") {
  const Scratch scratch;
  // The last word is the one being typed.
  const auto offered = [&](const std::string& program, const std::string& words) {
    return scratch.out(fmt::format(R"(source <({0} --completion bash); compopt() {{ echo "$2"; }}
      COMP_WORDS=({0} {1}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
      _wordlaws_{0} {0} "${{COMP_WORDS[-1]}}" "${{COMP_WORDS[-2]}}"; echo -n "${{COMPREPLY[*]}}")",
                                   program, words));
  };
  CHECK(offered("rankfreq", "--m") == "--min-count --merge");
  CHECK(offered("rankfreq", "bo") == "default\n");
  CHECK(offered("rankfreq", "--plot ''") == "default\n");
  CHECK(offered("rankfreq", "--min-count ''").empty());
  CHECK(offered("tokenize", "--format co") == "conllu code counts");
  CHECK(offered("tokenize", "--format = co") == "conllu code counts");
  CHECK(offered("ecgame-train", "--preset kato-p") == "kato-preliminary");
  CHECK(offered("ecgame-train", "--branching l") == "learned left");
  CHECK(offered("ecgame-train", "--out ''") == "dirnames\n");
}

TEST_CASE("zsh completes options and their values") {
  const Scratch scratch;
  if (scratch.run("command -v zsh").status != 0) return skip("there is no zsh");
  // Types each line and a tab into an interactive zsh, where the return key only records what the line has become.
  scratch.write("type.zsh", R"(zmodload zsh/zpty
    zpty shell zsh -f -i
    zpty -w shell 'fpath=($PWD/functions $fpath); autoload compinit; compinit -u -D
      record() { print -r -- $BUFFER >>lines; BUFFER=; }; zle -N record; bindkey -e "^T" record; echo READY$?'
    zpty -r shell output '*READY0*'
    for line; do zpty -w -n shell $line$'\t\C-t'; done
    zpty -w shell exit
    zpty -r shell >terminal; true)");
  scratch.out(R"(mkdir functions; for p in $(ls )" BIN_DIR R"(); do $p --completion zsh >functions/_$p; done
    TERM=dumb timeout 60 zsh type.zsh 'ecgame-train --preset kato-sm' 'tokenize --format=gu' 'acf data/kj' \
'wordlaws --repl' 'pygen --se' 'msgstats --min-b')");
  CHECK(scratch.read("lines") ==
        "ecgame-train --preset kato-small \ntokenize --format=gutenberg \nacf data/kjv.txt.gz \nwordlaws "
        "--replicates=\npygen --seed=\nmsgstats --min-beta=\n");
}

}  // namespace wordlaws
