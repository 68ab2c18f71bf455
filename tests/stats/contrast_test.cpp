#include "stats/contrast.h"

#include "support/harness.h"

namespace wordlaws {
namespace {

Replicates replicates_of(const std::vector<double>& values, std::uint64_t first_seed) {
  Replicates replicates;
  for (const double value : values) replicates.add(first_seed++, value);
  return replicates;
}

}  // namespace

// These are Student's data on two soporifics, with the results of R's t.test.
TEST_CASE("a difference is tested in pairs if the seeds are the same and otherwise as Welch does") {
  const std::vector<double> first{0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0, 2},
      second{1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4};
  const Replicates a = replicates_of(first, 1), b = replicates_of(second, 1), apart = replicates_of(second, 11);
  const StudentTest paired = difference_between(std::array{Stratum{a, b}}).test.value.value();
  CHECK(paired.is_paired);
  CHECK(paired.p == near(0.002833, 1e-6));
  CHECK(paired.interval.low == near(-2.4598858, 1e-7));
  const StudentTest welch = difference_between(std::array{Stratum{a, apart}}).test.value.value();
  CHECK(welch.p == near(0.07939, 1e-5));
  CHECK(welch.interval.high == near(0.2054832, 1e-7));
  // A stratum that repeats another with the same seeds adds no evidence.
  CHECK(difference_between(std::array{Stratum{a, b}, Stratum{a, b}}).test.value.value().p == near(paired.p, 1e-12));
  CHECK_FALSE(difference_between(std::array{Stratum{a, a}}).test.value);
  CHECK_FALSE(difference_between(std::array{Stratum{a, replicates_of({1}, 1)}}).test.value);
}

TEST_CASE("equal groups of eight runs are called different about one time in twenty") {
  const bool is_paired = GENERATE(false, true), has_failures = GENERATE(false, true);
  Draws draws(1);
  const auto group = [&](std::uint64_t first_seed, double shift) {
    std::vector<double> values(8);
    for (double& value : values) value = shift + draws.normal() - (has_failures && draws.uniform() < 0.4 ? 4 : 0);
    return replicates_of(values, first_seed);
  };
  const auto share_called_different = [&](double shift) {
    double called = 0;
    for (int trial = 0; trial < 4000; ++trial) {
      const Replicates a = group(1, shift), b = group(is_paired ? 1 : 9, 0);
      called += difference_between(std::array{Stratum{a, b}}).test.value.value().p < 0.05 ? 1 : 0;
    }
    return called / 4000;
  };
  CHECK(share_called_different(0) == near(0.05, 0.01));
  // The shift is two standard deviations.
  CHECK(share_called_different(has_failures ? 4.4 : 2) > 0.9);
}

TEST_CASE("Holm's adjustment keeps the order of the p-values") {
  CHECK_THAT(holm_adjusted(std::array{0.04, 0.01, 0.03, 0.9}),
             Catch::Matchers::Approx<double>({0.09, 0.04, 0.09, 0.9}));
}

}  // namespace wordlaws
