#include "laws/fluctuation.h"

#include "stats/detrending.h"
#include "support/harness.h"

namespace wordlaws {

TEST_CASE("fluctuations are as counted by hand") {
  // In windows of three, a has the counts 2, 0, 1 and b 1, 3, 2; the last a and c are in no whole window.
  CHECK(Scratch().out("echo a a b b b b a b b a c | fluctuation --window 3") == "mean\tsd\ttoken\n2\t1\tb\n1\t1\ta\n");
  CHECK(summed_variance(read_corpus(input_of("a a b b b b a b b a c"), Keep::kOrder), 3) == 2);
  // From the start the sums are 1 0 1, and from the end -1 0 0; a line leaves 2/3 and 1/6 of them.
  CHECK(detrended_fluctuation(std::vector<double>{1, -1, 1, 0}, 3, 1) ==
        near(std::sqrt((2.0 / 3 + 1.0 / 6) / 6), 1e-14));
}

// The margins allow for the known bias of small windows, and for noise.
TEST_CASE("series of known exponent have it") {
  const Scratch scratch;
  Draws draws(1);
  std::string noise, walk, trended;
  double position = 0;
  for (int i = 0; i < 100'000; ++i) {
    const double step = draws.normal();
    noise += fmt::format("{}\n", step);
    walk += fmt::format("{}\n", position += step);
    trended += fmt::format("{}\n", 1e9 + step + 0.01 * i);
  }
  for (const auto& [text, options, expected] :
       {std::tuple{noise, "", 0.5}, {walk, "", 1.5}, {trended, "--order 2", 0.5}}) {
    scratch.write("s", text);
    CHECK(
        scratch.json(std::string("fluctuation s --method dfa --summary --plot f.svg ") + options)["exponent"].real() ==
        near(expected, 0.03));
  }
  scratch.out("pygen -n 5e5 -b 50 >exchangeable");
  CHECK(scratch.json("fluctuation exchangeable --summary --plot f.svg")["exponent"].real() == near(0.5, 0.01));
  CHECK(scratch.json("fluctuation exchangeable --method ebeling --summary")["exponent"].real() == near(1, 0.01));
  // Words that all come and go together have σ ∝ μ.
  CHECK(scratch
            .json("(for w in 1 2 4 8; do printf \"w$w %.0s\" $(seq $w); done; printf 'x %.0s' {1..15}) | fluctuation "
                  "--window 15 --summary")["exponent"]
            .real() == near(1, 1e-9));
  // A word that lasts longer than any window has a variance ∝ its length squared.
  CHECK(scratch.json("seq 0 99999 | cut -c 1 | sort | fluctuation --method ebeling --fit 10:100 --summary")["exponent"]
            .real() == near(2, 0.01));
  scratch.fails("seq 99 | fluctuation", 1, "too few");
  scratch.fails("seq 9999 | fluctuation --method dfa --order 2", 1, "nothing fluctuates");
  scratch.fails("fluctuation --order 2", 2, "has no effect");
}

TEST_CASE("rankfreq gives the spectrum and the measures of richness") {
  const Scratch scratch;
  CHECK(scratch.out("echo a a a a b b c d | rankfreq --spectrum") == "count\ttypes\n1\t2\n2\t1\n4\t1\n");
  const Json summary = scratch.json("echo a a a a b b c d | rankfreq --summary");
  CHECK(summary["hapax_share"].real() == 0.5);
  CHECK(summary["entropy"].real() == 1.75);
  CHECK(summary["yule_k"].real() == 1e4 * (22 - 8) / 64);
  std::string table = "rank\tcount\ttoken\n";
  for (int rank = 1; rank <= 2000; ++rank)
    table += fmt::format("{0}\t{1:.0f}\tw{0}\n", rank, 1e13 * std::pow(rank + 2.7, -1.3));
  scratch.write("table", table);
  const Json law = scratch.json("rankfreq --merge table --summary");
  CHECK(law["mandelbrot_exponent"].real() == near(1.3, 1e-5));
  CHECK(law["mandelbrot_shift"].real() == near(2.7, 1e-4));
}

TEST_CASE("shards of records give the counts and the rows of the whole") {
  const Scratch scratch;
  scratch.out(R"(zcat data/kjv.txt.gz | sed -n '1,900s/.*/{"text": "&"}/p' >all.jsonl
      split -n l/3 -d -a 1 --additional-suffix .jsonl all.jsonl shard-
      for n in 0 1 2; do tokenize shard-$n.jsonl | rankfreq >counts-$n; done)");
  CHECK(scratch.out("rankfreq --merge counts-?") == scratch.out("tokenize all.jsonl | rankfreq"));
  CHECK(scratch.out("wordlaws --each shard-?.jsonl | cut -f 1-13") ==
        scratch.out("wordlaws --each all.jsonl | cut -f 1-13"));
}

TEST_CASE("the tables of shards merge to the table of the whole") {
  const Scratch scratch;
  scratch.out(
      "(pygen -n 3e4; printf '%s\\n' '\"' =1 \"'a\" a,b null '\"') >all && split -n l/3 all && rankfreq xaa | gzip >a "
      "&& "
      "rankfreq xab --output-format jsonl >b && rankfreq xac --output-format csv >c");
  CHECK((scratch.out("rankfreq --merge a b c") == scratch.out("rankfreq all")));
  scratch.fails("rankfreq --merge all", 1, "needs tables of rankfreq");
}

TEST_CASE("real books follow Taylor's law") {
  if (!has_shared()) return;
  for (const auto& [book, exponent] : {std::pair<std::string, double>{"les*", 0.571}, {"moby*", 0.578}}) {
    CHECK(Scratch().json("tokenize \"$SHARED\"/data/books/" + book + " | fluctuation --summary")["exponent"].real() ==
          near(exponent, 0.001));
  }
}

}  // namespace wordlaws
