#include "support/harness.h"

namespace wordlaws {

TEST_CASE("runs that have not learnt add to a group's accuracy but not to its abbreviation") {
  const Scratch scratch;
  const Outcome trained = scratch.run(
      "ecgame-train --space zipf:6 --alphabet 5 --max-length 4 --hidden 16 --layer-norm --batch 64 --steps 3 "
      "--seeds 1-3 --out runs");
  CHECK_THAT(trained.err, Catch::Contains("plain accuracy") && Catch::Contains("messages for 6 meanings"));
  const auto group = [&](const std::string& options) {
    return scratch.json("msgstats runs " + options)["groups"].array()[0];
  };
  const Json strict = group(""), all = group("--min-accuracy 0");
  CHECK(strict["runs"].count() == 3);
  CHECK(strict["learnt"].count() == 0);
  CHECK(strict["figures"]["accuracy"]["count"].count() == 3);
  CHECK(strict["figures"].find("length_correlation") == nullptr);
  CHECK(all["learnt"].count() == 3);
  const Json& p_values = all["figures"]["weighted_length_p"];
  CHECK(p_values.find("mean") == nullptr);
  CHECK(p_values["under_1_percent"].count() <= p_values["count"].count());
}

TEST_CASE("the log has the loss and the sender's entropy") {
  // With their first weights, both agents choose nearly evenly.
  const Scratch scratch;
  scratch.out(
      "ecgame-train --space uniform:7 --alphabet 9 --max-length 1 --final-eos free --hidden 400 --steps 1 "
      "--learning-rate 1e-9 --out run");
  const Json entry = scratch.json("cat run/log.jsonl");
  CHECK(entry["loss"].real() == near(std::log(7), 0.05));
  CHECK(entry["sender_entropy"].real() == near(std::log(9), 0.02));
}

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

  CHECK(scratch.out("msgstats runs/*-0 --compare space --statistics messages | cut -f 6") == "difference\n3\n");
  scratch.out("rm -r runs/zipf:6-0/seed-1");
  CHECK(scratch.out(compare + "mean_length | cut -f 13") == "test\nwelch\nwelch\npaired\n");
  scratch.fails(compare + "speed", 1, "no statistic 'speed'");
  scratch.fails("msgstats runs --compare hidden", 1, "differ in hidden alone");
  scratch.fails("msgstats runs --compare seed", 2, "not a setting of the game");
  scratch.fails("msgstats runs --margin 1", 2, "without --compare");
}

}  // namespace wordlaws
