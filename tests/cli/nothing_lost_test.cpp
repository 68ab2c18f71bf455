#include "support/harness.h"

namespace wordlaws {

TEST_CASE("an output that is also an input is refused before anything is written") {
  const Scratch scratch;
  scratch.out("mkdir d && echo 'one two' >d/a && echo '<html><p>words</p></html>' >a.html && ln a.html b.html");
  scratch.fails("tokenize d >d/out", 2, "d/out is an input and also standard output");
  scratch.fails("tokenize a.html d/a >>d/a", 2, "d/a is an input");
  scratch.fails("rankfreq <d/a >>d/a", 2, "standard input is an input");
  scratch.fails("wordlaws a.html --report b.html", 2, "the file of --report");
  scratch.fails("wordlaws --each d/a a.html --report a.html", 2, "the file of --report");
  scratch.fails("tokenize - -", 2, "twice");
  CHECK(scratch.out("cat d/out d/a a.html") == "one two\n<html><p>words</p></html>\n");
}

TEST_CASE("our own page and figure are no part of a folder's text") {
  const Scratch scratch;
  const std::string command = "wordlaws d --report d/laws.html --plot d/laws.svg";
  const std::string first = scratch.out("mkdir d && simon-gen -n 9999 >d/a && " + command);
  CHECK(scratch.out(command) == first);
}

TEST_CASE("linked folders are followed once and a dangling link is an error") {
  const Scratch scratch;
  scratch.out(
      "mkdir -p d/own far && echo a >d/own/a && echo b >far/b && ln -s ../far d/one && ln -s ../far d/two && "
      "ln -s own d/again && ln -s ../d far/back");
  CHECK(scratch.out("tokenize d | sort") == "a\nb\n");
  scratch.fails("ln -s nowhere d/gone && tokenize d", 1, "d/gone is a link that leads nowhere");
  scratch.fails("msgstats d", 1, "leads nowhere");
  scratch.out("rm d/gone && ecgame-train --space zipf:5 --hidden 4 --steps 1 --seeds 1-2 --out far/runs");
  CHECK(scratch.json("msgstats d")["groups"].array()[0]["runs"].count() == 2);
}

TEST_CASE("a figure is written through a link or a FIFO and is well formed") {
  const Scratch scratch;
  scratch.out(
      "simon-gen -n 9999 >'a]]>b' && ln -s real.svg link.svg && wordlaws --each a* --plot link.svg && test -L "
      "link.svg");
  CHECK_THAT(scratch.out("tokenize --format xml real.svg"), Catch::Contains("zipf's"));
  scratch.out(
      "mkfifo fifo.svg && { cat fifo.svg >copy & } && wordlaws --each a* --plot fifo.svg && wait && test -p fifo.svg");
  CHECK(scratch.read("copy") == scratch.read("real.svg"));
}

TEST_CASE("runs keep their meanings and their dumps apart") {
  const Scratch scratch;
  const std::string train = "ecgame-train --space 'file:my #1.csv' --hidden 4 --steps 2 --dump-every 1 ";
  scratch.out("printf 'meaning\\na\\nb\\n' >'my #1.csv' && " + train + "--seeds 1-2 --out runs");
  scratch.out("ecgame-train --config runs/seed-1/settings.conf --out again");
  scratch.out("printf 'meaning\\na\\nc\\n' >'my #1.csv' && " + train + "--seed 3 --out runs/other");
  CHECK(scratch.json("msgstats runs")["groups"].array().size() == 2);

  scratch.out(
      "cp runs/other/language-2.tsv runs/other/language-9.tsv && ecgame-train --resume --steps 3 --out runs/other");
  CHECK(scratch.out("cd runs/other && echo language-*") == "language-1.tsv language-2.tsv language-3.tsv\n");
  scratch.out("rm runs/seed-1/language*");
  CHECK(scratch.out("msgstats --each runs | wc -l") == "6\n");
}

TEST_CASE("options without a space change the default preset") {
  const Scratch scratch;
  scratch.out(
      "ecgame-train --batch 64 --steps 1 --out a && ecgame-train --preset abbreviation --batch 64 --steps 1 --out b");
  CHECK(scratch.read("a/settings.conf") == scratch.read("b/settings.conf"));
}

TEST_CASE("archives are read as their own programs read them") {
  const Scratch scratch;
  CHECK(scratch.out("(echo a | gzip; echo b | gzip; head -c 99999 /dev/zero) | tokenize") == "a\nb\n");
  CHECK(scratch.out("echo a | zstd --long=31 | tokenize") == "a\n");
  CHECK(scratch.out(R"((printf '\x5e\x2a\x4d\x18\1\0\0\0x'; echo a | zstd) | tokenize)") == "a\n");
  scratch.fails("(echo a | gzip; echo more) | rankfreq", 1, "damaged");
}

}  // namespace wordlaws
