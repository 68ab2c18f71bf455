#include "laws/zipf_source.h"

#include "core/sampling.h"
#include "laws/zipf.h"
#include "support/harness.h"

namespace wordlaws {

TEST_CASE("the source's exponent is found from short samples, whose slope is too low") {
  const auto [exponent, words, tokens, samples] = GENERATE(table<double, std::size_t, int, int>(
      {{1, 50'000, 2000, 100}, {1, 50'000, 20'000, 100}, {1.3, 50'000, 2000, 30}, {0.8, 5000, 2000, 30}}));
  std::vector<double> weights(words);
  for (std::size_t i = 0; i < words; ++i) weights[i] = std::pow(static_cast<double>(i + 1), -exponent);
  const std::vector<double> totals = running_totals(weights);
  Draws draws(tokens);
  double slope = 0, source = 0;
  for (int sample = 0; sample < samples; ++sample) {
    std::vector<std::uint64_t> counts(words);
    for (int i = 0; i < tokens; ++i) ++counts[pick_weighted(totals.data(), words, draws.bits())];
    std::erase(counts, 0);
    const Spectrum spectrum(counts);
    const PowerLaw fit = fit_zipf(spectrum, {}).value.value();
    slope -= fit.slope / samples;
    source += source_exponent(spectrum, fit).value.value() / samples;
  }
  CHECK(slope < exponent - 0.04);
  CHECK(source == near(exponent, 0.02));
}

}  // namespace wordlaws
