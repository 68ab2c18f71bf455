#include "stats/cut_off.h"

#include "support/harness.h"

namespace wordlaws {
namespace {

// Draws from x^-2.5 e^(-rate x) on x ≥ 1 by rejection, and fits that.
CutOffFit fit_of_sample(std::size_t size, double rate, Draws& draws) {
  std::vector<double> sample;
  while (sample.size() < size) {
    const double x = std::pow(1 - draws.uniform(), -1 / 1.5);
    if (draws.uniform() < std::exp(-rate * (x - 1))) sample.push_back(x);
  }
  Histogram data;
  data.append(sample);
  return fit_cut_off(data, fit_tail(data, 1).value());
}

}  // namespace

TEST_CASE("a cut-off is found where there is one, and seldom otherwise") {
  Draws draws(1);
  int alarms = 0, found = 0;
  for (int trial = 0; trial < 100; ++trial) {
    alarms += fit_of_sample(1000, 0, draws).test.p < 0.05 ? 1 : 0;
    found += fit_of_sample(1000, 0.1, draws).test.p < 0.05 ? 1 : 0;
  }
  CHECK(alarms <= 10);
  CHECK(found >= 80);
  const CutOffFit large = fit_of_sample(200'000, 0.1, draws);
  CHECK(large.alpha == near(2.5, 0.03));
  CHECK(large.rate == near(0.1, 0.01));
}

TEST_CASE("the cut-off of the words of Moby Dick is that of Python's powerlaw") {
  if (!has_shared()) return;
  const Json fit = Scratch().json("powerfit $SHARED/data/counts/words.txt");
  CHECK(fit["cutoff_ratio"].real() == near(-0.906358, 1e-5));
  CHECK(fit["cutoff_p"].real() == near(0.178183, 1e-5));
  CHECK(fit["cutoff_alpha"].real() == near(1.9440, 1e-4));
}

}  // namespace wordlaws
