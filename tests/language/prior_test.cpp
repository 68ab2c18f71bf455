#include "language/prior.h"

#include "support/harness.h"

namespace wordlaws {

TEST_CASE("priors over lengths are as counted by hand") {
  // With A = 3 and T = 3 there are 1, 2 and 4 messages of each length, or 12 of the last if it is free.
  const MessageSpace forced{3, 3, FinalEos::kForced}, free{3, 3, FinalEos::kFree};
  CHECK(std::exp(FixedPrior("uniform", forced).log_length(3)) == near(4.0 / 7, 1e-14));
  CHECK(std::exp(FixedPrior("uniform", free).log_message(1)) == near(1.0 / 15, 1e-14));
  CHECK(std::exp(FixedPrior("monkey", forced).log_length(1)) == near(9.0 / 19, 1e-14));
  CHECK(std::exp(FixedPrior("monkey", free).log_message(3)) == near(1.0 / 27, 1e-14));
  const FixedPrior gamma("gamma:3,0.5", forced);
  CHECK(std::exp(gamma.log_length(2) - gamma.log_length(1)) == near(4 * std::exp(-0.5), 1e-14));
  CHECK(std::exp(MessageSpace{4, 8, FinalEos::kForced}.log_size()) == near(3280, 1e-9));
  CHECK(std::exp(MessageSpace{4, 8, FinalEos::kFree}.log_size()) == near(9841, 1e-9));
}

TEST_CASE("msgprior converts eta and alpha and does not overflow") {
  const Scratch scratch;
  CHECK(scratch.json("msgprior --prior penalty:0.5 --summary")["eta"].real() == near(38.35, 0.002));
  CHECK(scratch.json("msgprior --prior intermediate:38.35 --summary")["length_penalty"].real() ==
        near(std::log(1.65), 1e-9));
  const auto rows = lines_of(scratch.out("msgprior --max-length 1000"));
  CHECK(rows.back() == "1000\t0.974358974359");  // 38/39
  CHECK(rows[1].ends_with("e-1590"));            // (38/39) / 39^999
  CHECK(lines_of(scratch.out("msgprior --prior monkey --prior gamma:4,1 --plot f.svg")).size() == 61);
  CHECK_THAT(scratch.read("f.svg"), Catch::Contains("monkey") && Catch::Contains("gamma:4,1"));
  scratch.fails("msgprior --prior gamma:0,1", 2, "above 0");
}

}  // namespace wordlaws
