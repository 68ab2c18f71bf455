// The figures that the programs print.
#include "support/harness.h"

namespace wordlaws {
namespace {

void check_figures(const Json& summary, const std::vector<double>& expected, double margin) {
  const std::array keys{"zipf_exponent", "heaps_exponent", "acf_1", "gamma"};
  for (std::size_t i = 0; i < keys.size(); ++i) CHECK(summary[keys[i]].real() == near(expected[i], margin));
  CHECK(summary["nonpositive_lags"].count() == 0);
  CHECK(summary["long_range"].boolean());
}

}  // namespace

TEST_CASE("small tables are as counted by hand") {
  const Scratch scratch;
  CHECK(scratch.out("echo b a B c a b | rankfreq") == "rank\tcount\ttoken\n1\t2\ta\n2\t2\tb\n3\t1\tB\n4\t1\tc\n");
  CHECK(scratch.out("echo b a b | rankfreq --min-count 2 --output-format jsonl") ==
        "{\"rank\":1,\"count\":2,\"token\":\"b\",\"min_count\":2}\n");
  CHECK(scratch.out("echo a a b | heaps --output-format csv") == "tokens,types\n1,1\n2,1\n3,2\n");
  CHECK(scratch.out("echo a x a a y z a a | rareintervals --fraction 0.5") == "3\n1\n");
  CHECK(scratch.out("seq 5 | acf --max-lag 4") == "lag\tacf\n1\t0.5\n2\t-0.166666666667\n3\t-1\n4\t-2\n");
}

TEST_CASE("wordlaws agrees with the single analysers") {
  const Scratch scratch;
  const Json all = scratch.json(
      "wordlaws data/kjv.txt.gz --summary --seed 5 --fraction 1/8 --heaps-fit 100:1e5 --zipf-fit 10: --acf-fit 2:50");
  scratch.out("tokenize data/kjv.txt.gz >tokens");
  for (const std::string command :
       {"rankfreq tokens --fit 10:", "heaps tokens --fit 100:1e5", "rareintervals tokens --seed 5 --fraction 1/8",
        "rareintervals tokens --seed 5 --fraction 1/8 | acf --fit 2:50"}) {
    const Json part = scratch.json(command + " --summary");
    for (const auto& [key, value] : part.object()) {
      // The scale is in tokens for a text, and in values for a series.
      const bool may_differ = key == "notes" || key == "memory_scale";
      if (const Json* same = all.find(key); same != nullptr && !may_differ) CHECK(value.dump() == same->dump());
    }
  }
  CHECK(all["heaps_fit"].dump() == "[100,100000]");
}

TEST_CASE("wordlaws takes one token a line as tokens and says so") {
  const Outcome outcome = Scratch().run("printf 'C#4\\nc#4\\nC#4\\n' | wordlaws --summary");
  CHECK(Json::parse(outcome.out)["tokens"].count() == 3);
  CHECK(Json::parse(outcome.out)["types"].count() == 2);
  CHECK_THAT(outcome.err, Catch::Contains("taken as tokens"));
}

TEST_CASE("a figure that cannot be computed is null with a reason") {
  const Json summary = Scratch().json("echo Call me Ishmael. | wordlaws --summary");
  for (const char* key : {"zipf_exponent", "heaps_exponent", "acf_1", "acf_p", "gamma", "long_range"}) {
    CHECK(summary[key].is_null());
    CHECK_THAT(summary["notes"][key].string(), Catch::Contains("too few"));
  }
}

TEST_CASE("real books give the reference figures") {
  if (!has_shared()) return;
  const Scratch scratch;
  const std::string wordlaws = "cd \"$SHARED/data/books\" && wordlaws --summary ";
  const Json moby = scratch.json(wordlaws + "--format text moby-dick.txt");
  const double words = has_reference_icu() ? 0 : 20, margin = has_reference_icu() ? 1e-6 : 1e-3;
  CHECK(moby["tokens"].real() == near(220'106, words));
  CHECK(moby["types"].real() == near(17'792, words));
  check_figures(moby, {1.021009, 0.644987, 0.109579, 0.364238}, margin);
  const Json whole = scratch.json(wordlaws + "--format text --encoding latin1 les-miserables-?.txt");
  CHECK(whole["tokens"].real() == near(539'980, words));
  CHECK(whole["types"].real() == near(32'508, words));
  check_figures(whole, {1.039111, 0.671886, 0.033686, 0.294175}, margin);
  const Json novel = scratch.json(wordlaws + "les-miserables-?.txt");
  CHECK(novel["tokens"].real() == near(524'100, 100));  // the reference is rounded
  check_figures(novel, {1.05, 0.676, 0.146, 0.26}, 0.002);
  const Json effi = scratch.json(wordlaws + "effi-briest.txt");
  CHECK(effi["long_range"].is_null());
  CHECK(effi["acf_p"].real() < 0.01);
}

TEST_CASE("real Gutenberg books lose all boilerplate whether named or joined") {
  if (!has_shared()) return;
  const Scratch scratch;
  scratch.out(R"(books=("$SHARED"/data/books/{moby,les,udhr-kor,effi}*)
    tokenize "${books[@]}" >named && cat "${books[@]}" | tokenize | cmp - named)");
  CHECK(scratch.run("grep -cxE 'tm|ebooks?|greif|widger|olesch' named").out == "0\n");
  CHECK(scratch.out("head -n 2 named; tail -n 2 named") == "moby\ndick\nweites\nfeld\n");
}

}  // namespace wordlaws
