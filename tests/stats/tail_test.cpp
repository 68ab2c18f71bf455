#include <numbers>

#include "stats/spread.h"
#include "stats/tail_tests.h"
#include "stats/zeta.h"
#include "support/harness.h"

namespace wordlaws {
namespace {

template <class Draw>
Histogram sample_of(std::size_t size, bool discrete, const Draw& draw) {
  std::vector<double> values(size);
  std::generate(values.begin(), values.end(), draw);
  Histogram data{{}, {}, discrete};
  data.append(values);
  return data;
}

}  // namespace

TEST_CASE("the zeta function and its moments equal known values and direct sums") {
  CHECK(scaled_zeta(2, 1).sum == near(std::numbers::pi * std::numbers::pi / 6, 1e-13));
  CHECK(scaled_zeta(2, 1).mean == near(0.5699609930945, 1e-12));  // −ζ′(2)/ζ(2)
  CHECK(scaled_zeta(1.01, 1).sum == near(100.5779433384968, 1e-10));
  for (const auto& [alpha, q] : {std::pair{5.0, 3.0}, {9.0, 500.0}, {400.0, 2.0}, {300.0, 900.0}}) {
    double sum = 0, first = 0, second = 0;
    for (int k = 30'000; k >= 0; --k) {
      const double y = std::log1p(k / q), weight = std::exp(-alpha * y);
      sum += weight, first += weight * y, second += weight * y * y;
    }
    CHECK(scaled_zeta(alpha, q).sum == near(sum, 1e-11 * sum));
    CHECK(scaled_zeta(alpha, q).variance == near(second / sum - first * first / sum / sum, 1e-11));
  }
}

TEST_CASE("the search for xmin finds what trying every value finds") {
  Draws draws(1);
  const bool discrete = GENERATE(true, false);
  const Histogram data = sample_of(600, discrete, [&] {
    const double x = 1 + 5 * draws.uniform() * std::pow(1 - draws.uniform(), -0.8);
    return discrete ? std::floor(x) : x;
  });
  TailFit best = fit_tail(data, data.values[0]).value();
  for (const double xmin : data.values) {
    if (const auto fit = fit_tail(data, xmin); fit && fit->ks < best.ks) best = *fit;
  }
  CHECK(fit_tail(data, std::nullopt).value().xmin == best.xmin);
  CHECK(fit_tail(data, std::nullopt).value().ks == best.ks);
}

TEST_CASE("true power laws are recovered within their error and pass the bootstrap") {
  Spread errors, p_values;
  for (std::uint64_t seed = 1; seed <= 100; ++seed) {
    Draws draws(seed);
    const Histogram data = sample_of(200, false, [&] { return 3 * std::pow(1 - draws.uniform(), -1 / 1.5); });
    const TailFit fit = fit_tail(data, 3).value();
    errors.values.push_back((fit.alpha - 2.5) / fit.standard_error());
    p_values.values.push_back(bootstrap_p_value(data, fit, true, 30, seed));
  }
  // Three and a half standard errors of a standard normal's mean and deviation, and of a uniform's mean.
  CHECK(errors.mean() == near(0, 0.35));
  CHECK(errors.deviation() == near(1, 0.25));
  CHECK(p_values.mean() == near(0.5, 0.1));
}

TEST_CASE("other distributions are told from a power law") {
  Draws draws(2);
  const bool discrete = GENERATE(true, false);
  const auto rounded = [&](double x) { return discrete ? std::round(x) : x; };
  const Histogram lognormal = sample_of(3000, discrete, [&] { return rounded(std::exp(4 + 0.7 * draws.normal())); });
  const Histogram exponential =
      sample_of(3000, discrete, [&] { return rounded(20 - 30 * std::log(1 - draws.uniform())); });
  const TailFit first = fit_tail(lognormal, 20).value(), second = fit_tail(exponential, 20).value();
  for (const LikelihoodRatio test : {against_lognormal(lognormal, first), against_exponential(exponential, second)}) {
    CHECK(test.log_ratio < 0);
    CHECK(test.p < 1e-6);
  }
  CHECK(bootstrap_p_value(lognormal, first, true, 20, 1) == 0);
  // The fitted lognormal is at least as likely as the true one, and better by little: it has two free parameters.
  double true_ratio = 0;
  for (std::size_t i = first.first; i < lognormal.values.size(); ++i) {
    const double x = lognormal.values[i], z = (std::log(x) - 4) / 0.7,
                 kept = std::erfc((std::log(discrete ? 19.5 : 20) - 4) / 0.7 / std::sqrt(2)) / 2;
    true_ratio += lognormal.counts[i] *
                  (first.log_density(x) + z * z / 2 + std::log(x * 0.7 * std::sqrt(2 * std::numbers::pi) * kept));
  }
  CHECK(true_ratio - against_lognormal(lognormal, first).log_ratio == near(3.4, 3.5));
}

TEST_CASE("powerfit gives the reference values and refuses what it cannot fit", "[threads]") {
  const Scratch scratch;
  const Json small = scratch.json("printf '%s\\n' 1 1 1 1 1 1 1 1 2 2 3 7 | powerfit --xmin 1 --plot f.svg");
  CHECK(small["alpha"].real() == near(2.305128, 1e-6));
  CHECK_THAT(small["notes"]["tail"].string(), Catch::Contains("too short"));
  scratch.fails("seq 5 | powerfit", 1, "too short");
  scratch.fails("seq 0 99 | powerfit", 1, "not above 0");
  scratch.fails("pygen -n 99 | powerfit", 1, "rankfreq");
  const std::string table = "pygen -n 3e4 | rankfreq ";
  CHECK(scratch.out(table + "| powerfit --bootstrap 40 --threads 1") ==
        scratch.out(table + "| tail -n +2 | cut -f 2 | powerfit --bootstrap 40 --threads 5"));
}

TEST_CASE("powerfit gives Clauset and Shalizi and Newman's fit of Moby Dick") {
  if (!has_shared()) return;
  const Json fit = Scratch().json("powerfit \"$SHARED/data/counts/words.txt\"");
  CHECK(fit["alpha"].real() == near(1.952728, 1e-6));
  CHECK(fit["ks"].real() == near(0.008253, 1e-6));
  CHECK(fit["xmin"].count() == 7);
  CHECK(fit["tail"].count() == 2958);
}

}  // namespace wordlaws
