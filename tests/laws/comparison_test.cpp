// The rows of records, their errors and the tests of their differences, whose rates wordlaws-methods(7) gives.
#include <map>

#include "core/sampling.h"
#include "stats/contrast.h"
#include "stats/spread.h"
#include "support/harness.h"

namespace wordlaws {
namespace {

struct Style {
  int documents = 64;
  std::size_t shortest = 100;  // A document has up to twice as many tokens.
  double most_repeats = 0.4;
  double most_oddities = 0;  // Up to this share of a document's words are drawn evenly, so that rare words cluster.
};

// Its documents draw on one Zipf law, and each repeats its own words at a rate of its own.
class Author {
 public:
  explicit Author(std::uint64_t seed) : draws_(seed) {
    std::vector<double> weights(20'000);
    for (std::size_t rank = 0; rank < weights.size(); ++rank) weights[rank] = 1 / static_cast<double>(rank + 1);
    totals_ = running_totals(weights);
    for (std::size_t rank = 0; rank < weights.size(); ++rank)
      words_.push_back(fmt::format("{}{}", rank % 3 == 0 ? "xx" : "x", rank));
  }

  std::string records(int group, int count, double most_repeats = 0.4) {
    return records(group, {.documents = count, .most_repeats = most_repeats});
  }

  std::string records(int group, const Style& style) {
    std::string lines;
    for (int record = 0; record < style.documents; ++record) {
      const double repeats = style.most_repeats * draws_.uniform();
      const double oddities = style.most_oddities > 0 ? style.most_oddities * draws_.uniform() : 0;
      std::vector<std::size_t> ranks(style.shortest + draws_.below(style.shortest));
      lines += fmt::format(R"({{"group": {}, "text": ")", group);
      for (std::size_t i = 0; i < ranks.size(); ++i) {
        const bool is_repeat = i > 0 && draws_.uniform() < repeats;
        ranks[i] = is_repeat ? ranks[draws_.below(i)] : new_rank(oddities);
        lines.append(words_[ranks[i]]).append(" ");
      }
      lines += "\"}\n";
    }
    return lines;
  }

 private:
  std::size_t new_rank(double oddities) {
    if (oddities > 0 && draws_.uniform() < oddities) return draws_.below(words_.size());
    return pick_weighted(totals_.data(), totals_.size(), draws_.bits());
  }

  Draws draws_;
  std::vector<double> totals_;
  std::vector<std::string> words_;
};

std::vector<Json> rows_of(const Scratch& scratch, const std::string& command) {
  std::vector<Json> rows;
  for (const std::string& line : lines_of(scratch.out(command + " --output-format jsonl")))
    rows.push_back(Json::parse(line));
  return rows;
}

// Checks how often two errors to either side of a statistic reach its mean over many corpora of one style.
void check_coverage(const Style& style, const std::string& options, const std::vector<std::string>& keys) {
  constexpr int kCorpora = 200;
  const Scratch scratch;
  Author author(2);
  std::string corpora;
  for (int corpus = 0; corpus < kCorpora; ++corpus) corpora += author.records(corpus, style);
  scratch.write("r.jsonl", corpora);
  const std::vector<Json> rows = rows_of(scratch, "wordlaws r.jsonl --by group --errors " + options);
  for (const std::string& key : keys) {
    Spread values, errors;
    for (const Json& row : rows) {
      if (row[key + "_error"].is_null()) continue;
      values.values.push_back(row[key].real());
      errors.values.push_back(row[key + "_error"].real());
    }
    const double truth = values.mean();
    double covered = 0;
    for (std::size_t i = 0; i < values.values.size(); ++i)
      covered += std::abs(values.values[i] - truth) <= 2 * errors.values[i] ? 1 : 0;
    INFO(key);
    REQUIRE(values.values.size() > kCorpora * 9 / 10);
    CHECK(covered / static_cast<double>(values.values.size()) == near(0.945, 0.0451));
  }
}

}  // namespace

TEST_CASE("records get a row each, or one for each value of a field") {
  const Scratch scratch;
  scratch.write("r.csv", "text,by\na b c,one\n,one\nd d,two\na e,one\nf,\n");
  CHECK(scratch.out("wordlaws r.csv --each --by by | cut -f 1,2,14,15") ==
        "tokens\ttypes\tdocument\tgroup\n3\t3\t1\tone\n2\t1\t3\ttwo\n2\t2\t4\tone\n1\t1\t5\tNA\n");
  CHECK(scratch.out("wordlaws r.csv --by by | cut -f 1,2,14") ==
        "tokens\ttypes\tgroup\n5\t4\tone\n2\t1\ttwo\n1\t1\tNA\n");
  CHECK(scratch.out("wordlaws r.csv --by by --first 2 | cut -f 1,14") ==
        "tokens\tshort\n2\tfalse\n2\tfalse\n1\ttrue\n");
  CHECK(scratch.out("printf 'a b\\nc\\n\\nd e\\n' | wordlaws --each --documents paragraphs | cut -f 1") ==
        "tokens\n3\n2\n");
  scratch.write("m.tsv", "path\tkind\nr.csv\tsmall\ndata/kjv.txt.gz\tlarge\n");
  const std::string words = lines_of(scratch.out("tokenize data/kjv.txt.gz | wc -l"))[0];
  CHECK(scratch.out("wordlaws --manifest m.tsv --by kind | cut -f 1,14") ==
        "tokens\tgroup\n8\tsmall\n" + words + "\tlarge\n");
  scratch.fails("wordlaws --manifest m.tsv --by age", 1, "no column called 'age'");
  scratch.fails("wordlaws r.csv --by age", 1, "the fields are");
  scratch.fails("wordlaws data/kjv.txt.gz --by age", 1, "no fields");
  scratch.fails("wordlaws r.csv --compare", 2, "without --by");
  scratch.fails("seq 51 | wordlaws --each --documents lines --compare", 1, "at most 50 rows");
}

TEST_CASE("a group's row and its controls are those of its records alone", "[threads]") {
  const Scratch scratch;
  Author author(1);
  std::string mixed;
  for (int turn = 0; turn < 40; ++turn) mixed += author.records(turn % 2, 3);
  scratch.write("r.jsonl", mixed);
  const std::string alone = "grep '\"group\": 1' r.jsonl | wordlaws ", all = "wordlaws r.jsonl --by group ";
  CHECK(scratch.out(all + "--measures all --errors --threads 3 | sed -n 3p | cut -f 1-43") ==
        scratch.out(alone + "--measures all --errors --threads 1 | sed -n 2p | cut -f 1-43"));
  const std::string controls = "--null shuffle-documents,shuffle-within --replicates 9 | tail -n 14 | cut -f 1-8";
  CHECK(scratch.out(all + controls) == scratch.out(alone + controls));
  CHECK(scratch.out(all + "--compare --reassignments 20 --threads 1") ==
        scratch.out(all + "--compare --reassignments 20 --threads 3"));
  scratch.fails("wordlaws data/kjv.txt.gz --null shuffle-documents", 1, "one document");
}

TEST_CASE("intervals of 95% cover about so often") {
  check_coverage({}, "--first 8000 --measures all --vocabulary-at 1000",
                 {"types", "zipf_exponent", "heaps_exponent", "acf_1", "nonpositive_lags", "ebeling_exponent",
                  "entropy", "entropy_rate", "mattr", "mtld", "hdd", "vocabulary", "yule_k", "hapax_share",
                  "tail_exponent", "length_optimality"});
}

TEST_CASE("intervals of 95% cover about so often where rare words cluster") {
  check_coverage({.documents = 40, .shortest = 700, .most_oddities = 0.3},
                 "--first 35000 --fraction 1/4 --measures taylor_exponent", {"acf_1", "gamma", "d", "taylor_exponent"});
}

TEST_CASE("groups of one author seldom differ, and those of two do") {
  const Scratch scratch;
  Author author(3);
  const std::string command =
      "wordlaws r.jsonl --by group --measures entropy,mattr,mtld,yule_k,hapax_share --compare --reassignments 19";
  const auto share_of_alarms = [&](int trials, double other_repeats) {
    double tests = 0, alarms = 0;
    for (int trial = 0; trial < trials; ++trial) {
      scratch.write("r.jsonl", author.records(0, 20) + author.records(1, 24, other_repeats));
      for (const Json& row : rows_of(scratch, command)) {
        if (row["p"].is_null() || (other_repeats != 0.4 && row["statistic"].string() != "mattr")) continue;
        ++tests;
        alarms += row["p"].real() <= 0.05 ? 1 : 0;
      }
    }
    return alarms / tests;
  };
  CHECK(share_of_alarms(200, 0.4) <= 0.08);
  CHECK(share_of_alarms(40, 0.8) >= 0.8);
}

TEST_CASE("the adjustment for false discoveries is Benjamini and Hochberg's") {
  const std::vector<double> adjusted = false_discovery_adjusted(std::vector{0.04, 0.01, 0.9, 0.035});
  CHECK_THAT(adjusted, Catch::Matchers::Approx(std::vector{0.04 * 4 / 3, 0.04, 0.9, 0.04 * 4 / 3}));
}

TEST_CASE("a comparison is at equal length, and its page says what it found") {
  const Scratch scratch;
  Author author(4);
  scratch.write("r.jsonl", author.records(0, 60) + author.records(1, 90, 0.9));
  const Json row = rows_of(scratch, "wordlaws r.jsonl --by group --compare --report page.html")[0];
  const std::vector<Json> cut =
      rows_of(scratch, "wordlaws r.jsonl --by group --errors --first " + row["tokens"].dump());
  CHECK(row["difference"].real() == cut[0]["types"].real() - cut[1]["types"].real());
  CHECK(row["error"].real() == near(std::hypot(cut[0]["types_error"].real(), cut[1]["types_error"].real()), 1e-6));
  CHECK(row["p"].real() == 0.001);
  CHECK(row["units"].string() == "documents");
  CHECK_THAT(scratch.read("page.html"), Catch::Contains("“0” is higher in types (") && Catch::Contains("<figcaption>"));
  CHECK(rows_of(scratch, "wordlaws data/kjv.txt.gz --first 2e4 --chunks 1e4 --compare")[0]["units"].string() ==
        "blocks");
}

}  // namespace wordlaws
