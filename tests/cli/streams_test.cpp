// The conventions that all programs share.
#include "support/harness.h"

namespace wordlaws {

TEST_CASE("a token file gives the same result however it was saved") {
  const Scratch scratch;
  const std::string tool = GENERATE("rankfreq", "heaps", "rareintervals", "tokenize");
  const std::string expected = scratch.out("simon-gen -n 3e4 | sed s/w/é/ >clean && " + tool + " clean");
  for (const char* save : {"gzip", "bzip2", "xz", "zstd", "sed 's/$/\\r/'", "tr '\\n' '\\r'", "tr '\\n' ' '",
                           "head -c -1", "sed G", "sed '1s/^/\\xEF\\xBB\\xBF/'", "iconv -f utf8 -t utf16",
                           "sed '1s/^/\\xEF\\xBB\\xBF/' | iconv -f utf8 -t utf16be | gzip"}) {
    INFO(tool << " after " << save);
    CHECK((scratch.out(fmt::format("cat clean | {} | {}", save, tool)) == expected));
  }
  CHECK((scratch.out("iconv -f utf8 -t latin1 clean | " + tool + " --encoding latin1") == expected));
  CHECK((scratch.out("head -n 99 clean | head -c -1 >a; tail -n +100 clean | " + tool + " a -") == expected));
}

TEST_CASE("output does not depend on threads or locale", "[threads]") {
  const Scratch scratch;
  scratch.out("zcat data/kjv.txt.gz >text && tokenize text >tokens && rareintervals tokens >numbers");
  for (const std::string command : {"tokenize text", "rankfreq tokens", "heaps tokens", "rareintervals tokens",
                                    "acf numbers", "wordlaws text --summary", "pygen -n 2e5"}) {
    CHECK(scratch.out(command + " --threads 1 | cksum") ==
          scratch.out("LC_ALL=tr_TR.UTF-8 " + command + " --threads 7 | cksum"));
  }
}

TEST_CASE("a forgotten stage is an error") {
  const Scratch scratch;
  for (const std::string tool : {"rankfreq", "heaps", "rareintervals"}) {
    scratch.fails(tool + " data/kjv.txt.gz", 1, "tokenize");
    scratch.fails("echo 吾輩は猫である。名前はまだ無い。 | " + tool, 1, "tokenize");
    scratch.fails("printf '%s\\n' 床前明月光， 疑是地上霜。 | " + tool, 1, "tokenize");
    scratch.fails(R"(printf '1\ta\ta\tX\t_\t_\t0\t_\t_\t_\n' | )" + tool, 1, "tokenize");
    scratch.fails("simon-gen -n 99 | heaps --output-format csv | " + tool, 1, "table");
    scratch.fails("simon-gen -n 99 | rankfreq --summary | " + tool, 1, "table");
  }
  scratch.fails("simon-gen -n 99 | heaps | wordlaws", 1, "table");
  scratch.fails("simon-gen -n 99 | acf", 1,
                "standard input:1: 'w1' is not a number; tokens must go through rareintervals");
  CHECK(scratch.json("echo 'Yes, it is.' | heaps --tokens --summary")["tokens"].count() == 3);
  CHECK(scratch.json("echo '吾輩 は 猫 で ある 。 Yes , it is .' | heaps --summary")["tokens"].count() == 11);
}

TEST_CASE("bad input gets a message that names its place and cause") {
  const Scratch scratch;
  for (const std::string tool : {"rankfreq", "heaps", "rareintervals", "acf", "wordlaws"})
    scratch.fails(tool + " /dev/null", 1, "empty");
  scratch.out("(seq 99999; printf 'caf\\xE9\\n') >latin; seq 5 >good; seq 99999 | gzip >cut; truncate -s 9999 cut");
  for (const std::string tool : {"tokenize >/dev/null", "rankfreq", "wordlaws"}) {
    scratch.fails(tool + " good latin", 1,
                  "latin:100000: bytes that are not valid UTF-8; name the file's encoding with --encoding");
    scratch.fails(tool + " --encoding ascii latin", 1, "latin:100000: bytes that are not valid ascii");
    scratch.fails(tool + " cut", 1, "cut: the gzip data is truncated");
    scratch.fails(tool + " missing", 1, "missing: No such file");
    scratch.fails("iconv -t utf16le good | " + tool, 1, "UTF-16");
  }
  scratch.fails("echo a b c | rareintervals", 1, "too few tokens");
  scratch.fails("printf 'a b %.0s' {1..99} | rareintervals", 1, "no rare words");
  scratch.fails("printf '7\\n%.0s' {1..99} | acf", 1, "constant");
  scratch.fails("seq 3 | acf", 1, "too few");
  scratch.fails("seq 500 | acf --max-lag 900", 1, "900 needs more than 500 values");
  scratch.fails("(seq 9; echo ten) | acf", 1, ":10: 'ten' is not a number");
  scratch.fails("(seq 9; echo 1,5) | acf", 1, "comma");
  scratch.fails("(seq 9; echo NaN) | acf", 1, "missing");
  scratch.fails("(seq 9; echo 1 2) | acf", 1, ":10: several values");
}

TEST_CASE("bad usage exits with 2") {
  const Scratch scratch;
  for (const char* command : {"simon-gen --alpha 1.5", "simon-gen --alpha nan", "pygen -a 1", "hybrid-gen -b -0.68",
                              "pygen -n -1", "pygen -n 0", "pygen --alpha 0.1", "heaps --threads 0",
                              "heaps --fit 9:1 --summary", "rareintervals --fraction 16", "tokenize --encoding klingon",
                              "tokenize --format pdf", "acf --summary --plot -", "heaps --fit"}) {
    scratch.fails(command, 2, ": ");
  }
  for (const char* command : {"heaps --fit 1:9", "rankfreq --summary --output-format csv",
                              "rankfreq --summary --min-count 2", "wordlaws --tokens --format text"}) {
    scratch.fails(command, 2, "has no effect");
  }
}

TEST_CASE("a full disk is loud and a closed pipe is quiet") {
  const Scratch scratch;
  for (const std::string command :
       {"tokenize data/kjv.txt.gz", "simon-gen", "seq 999999 | rankfreq", "seq 9 | acf --summary", "heaps --help"}) {
    scratch.fails(command + " >/dev/full", 1, "No space left");
    const Outcome outcome = scratch.run(command + " | head -c 1");
    CHECK(outcome.status == 0);
    CHECK(outcome.err.empty());
  }
}

TEST_CASE("a token may have 1 MiB and no more") {
  const Scratch scratch;
  scratch.write("fits", "a\nb " + std::string(kLongestToken, 'x') + " c");
  scratch.write("over", "a\nb " + std::string(kLongestToken + 1, 'x') + " c");
  CHECK(scratch.json("tokenize fits | heaps --summary")["types"].count() == 4);
  scratch.fails("tokenize over >/dev/null", 1, "over:2: a token");
  scratch.fails("heaps over", 1, "over 1 MiB");
  scratch.fails("printf '日本語%.0s' {1..120000} | tokenize", 1, "over 1 MiB");
}

#ifndef __SANITIZE_ADDRESS__
TEST_CASE("a text with no line break streams in bounded memory") {
  const Scratch scratch;
  const std::string unit = GENERATE("one two ", "one,two,");
  CHECK(scratch.out("head -c 320000000 <(yes '" + unit +
                    "' | tr -d '\\n') | /usr/bin/time -o kb -f %M tokenize --threads 16 | wc -l") == "80000000\n");
  CHECK(std::stoi(scratch.read("kb")) < 100'000);
}
#endif

}  // namespace wordlaws
