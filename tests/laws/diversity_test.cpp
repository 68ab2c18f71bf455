#include "laws/diversity.h"

#include <set>

#include "stats/repeats.h"
#include "support/harness.h"

namespace wordlaws {

TEST_CASE("the longest previous runs are those of a plain search") {
  Draws draws(1);
  for (int trial = 0; trial < 600; ++trial) {
    const std::size_t alphabet = 1 + draws.below(4), period = 1 + draws.below(60);
    std::vector<std::uint32_t> text(1 + draws.below(80));
    for (std::size_t i = 0; i < text.size(); ++i)
      text[i] =
          i >= period && draws.below(20) > 0 ? text[i - period] : static_cast<std::uint32_t>(draws.below(alphabet));
    std::vector<std::int32_t> expected(text.size());
    for (auto own = text.begin(); own != text.end(); ++own) {
      std::int32_t& longest = expected[own - text.begin()];
      for (auto earlier = text.begin(); earlier != own; ++earlier)
        longest = std::max(longest, static_cast<std::int32_t>(std::mismatch(own, text.end(), earlier).first - own));
    }
    const Buffer<std::int32_t> runs = longest_previous_runs(text, alphabet);
    REQUIRE(std::vector(runs.begin(), runs.end()) == expected);
  }
}

TEST_CASE("MATTR is the mean over all windows") {
  const Scratch scratch;
  const std::vector<std::string> tokens = lines_of(scratch.out("pygen -n 700 -b 9 | tee tokens"));
  double sum = 0;
  for (auto first = tokens.begin(); first + 99 != tokens.end(); ++first)
    sum += static_cast<double>(std::set(first, first + 100).size());
  CHECK(scratch.json("diversity tokens --summary")["mattr"].real() == near(sum / 601 / 100, 1e-11));
}

TEST_CASE("small texts have the diversity that is worked out by hand") {
  const Scratch scratch;
  // The share of types falls to 2/3 at every third token, in both directions.
  const Json found = scratch.json("for i in {1..20}; do echo a bb a; done | diversity --vocabulary-at 2 --summary");
  CHECK(found["mtld"].real() == 3);
  CHECK(found["vocabulary"].real() == near(1 + 40.0 * 20 / (60.0 * 59 / 2), 1e-11));
  CHECK(found["length_optimality"].real() == 1);
  CHECK(found["hdd"].real() == near(2.0 / 42, 1e-11));
  CHECK_THAT(found["notes"]["mattr"].string(), Catch::Contains("too few tokens"));
  CHECK(scratch.json("simon-gen -n 999 | diversity --summary")["length_optimality"].is_null());
  CHECK(scratch.json("printf 'word,count\\na,70\\nbb,30\\n' | diversity --summary")["notes"]["mtld"].string() ==
        "a frequency list has no order");
}

TEST_CASE("a word's burstiness and dispersion are as worked out by hand") {
  // The gaps of a are 1 and 3, and it is only in the first of two documents, which has 5 of the 8 tokens.
  const auto rows =
      lines_of(Scratch().out("printf 'a a x y a\\nb b b\\n' | burstiness --min-count 3 --documents lines"));
  REQUIRE(rows.size() == 3);
  CHECK(rows[1].starts_with("3\t-0.333333333333\t2.1839"));
  CHECK(rows[1].ends_with("\t0.375\ta"));
  CHECK(rows[2] == "3\t-1\tNA\t0.625\tb");
}

TEST_CASE("Moby Dick has its reference values, from the filters and from wordlaws") {
  if (!has_shared()) return;
  const Scratch scratch;
  const std::string book = " $SHARED/data/books/moby-dick.txt ";
  const Json own = scratch.json("diversity --summary" + book),
             all = scratch.json("wordlaws --measures all --summary" + book);
  for (const auto& [key, value] : {std::pair{"mattr", 0.740941},
                                   {"mtld", 107.0966},
                                   {"vocabulary", 2969.889},
                                   {"hdd", 0.875276},
                                   {"length_optimality", 0.648987}}) {
    CHECK(own[key].real() == near(value, 1e-6 * value));
    CHECK(all[key].real() == own[key].real());
  }
  CHECK(scratch.json("diversity --first 2e4 --summary" + book)["entropy_rate"].real() == near(7.230280, 1e-6));
  CHECK(scratch.out("burstiness" + book + "| grep -w ahab$ | cut -f 2").starts_with("0.593060"));
  CHECK(all["taylor_exponent"].real() == scratch.json("fluctuation --summary" + book)["exponent"].real());
  CHECK(all["ebeling_exponent"].real() ==
        scratch.json("fluctuation --method ebeling --summary" + book)["exponent"].real());
  CHECK(all["tail_exponent"].real() == scratch.json("tokenize" + book + "| rankfreq | powerfit")["alpha"].real());
}

}  // namespace wordlaws
