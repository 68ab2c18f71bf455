#include "support/harness.h"

namespace wordlaws {

TEST_CASE("msgstats compares the groups that differ in one setting") {
  const Scratch scratch;
  scratch.out(R"(for space in zipf:6 zipf:9; do for penalty in 0 10; do
      ecgame-train --space $space --length-penalty $penalty --hidden 8 --batch 32 --steps 60 --learning-rate 1e-2 \
        --entropy 0.1 --alphabet 20 --seeds 1-6 --out runs/$space-$penalty; done; done)");
  const std::string compare = "msgstats runs --permutations 1 --compare length-penalty --statistics ";
  const Json rows = scratch.json(compare + "mean_length --summary")["comparisons"];
  REQUIRE(rows.array().size() == 3);
  const Json &overall = rows.array()[0], &first = rows.array()[1], &second = rows.array()[2];
  CHECK(overall["group"].string() == "all");
  CHECK(first["group"].string() == "space=zipf:6");
  CHECK(overall["a"].string() == "10");
  CHECK(overall["value_a"].real() == 1);
  CHECK(overall["verdict"].string() == "lower");
  CHECK(overall["test"].string() == "paired");
  CHECK(overall["difference"].real() == near((first["difference"].real() + second["difference"].real()) / 2, 1e-9));
  CHECK(scratch.out(compare + "messages | cut -f 6,10,12 | uniq") == "difference\tp\tverdict\n0\tNA\tundecided\n");

  scratch.out("rm -r runs/zipf:6-0/seed-1");
  CHECK(scratch.out(compare + "mean_length | cut -f 13") == "test\nwelch\nwelch\npaired\n");
  scratch.fails(compare + "speed", 1, "no statistic 'speed'");
  scratch.fails("msgstats runs --compare hidden", 1, "differ in hidden alone");
  scratch.fails("msgstats runs --compare seed", 2, "not a setting of the game");
  scratch.fails("msgstats runs --margin 1", 2, "without --compare");
}

}  // namespace wordlaws
