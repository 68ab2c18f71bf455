#include "stats/tail_tests.h"

#include <fmt/format.h>

#include <atomic>
#include <cmath>
#include <numbers>

#include "core/context.h"
#include "core/parallel.h"
#include "core/sampling.h"
#include "stats/optimise.h"

namespace wordlaws {
namespace {

// Draws by inversion: the data's own values below xmin and a discrete law's first ones from a table, and the rest by
// solving for them.
class TailSampler {
 public:
  TailSampler(const Histogram& data, const TailFit& fit)
      : fit_(fit), values_(data.values.begin(), data.values.begin() + fit.first) {
    std::vector<double> weights(data.counts.begin(), data.counts.begin() + fit.first);
    size_ = static_cast<std::uint64_t>(std::accumulate(weights.begin(), weights.end(), fit.tail));
    beyond_ = fit.xmin;
    for (int i = 0; fit.discrete && i < 1000 && beyond_ < 0x1p52; ++i) {
      values_.push_back(beyond_);
      weights.push_back(fit.tail * std::exp(fit.log_density(beyond_++)));
    }
    weights.push_back(fit.tail * fit.survival(beyond_));
    totals_ = running_totals(weights);
  }

  Histogram draw(const Random& random, std::uint64_t sample) const {
    std::vector<double> counts(totals_.size());
    for (std::uint64_t i = 0; i < size_; i += 4) {
      const auto bits = random.at(i, sample);
      for (std::uint64_t j = 0; j < std::min<std::uint64_t>(4, size_ - i); ++j)
        ++counts[pick_weighted(totals_.data(), totals_.size(), bits[j])];
    }
    Histogram drawn{{}, {}, fit_.discrete};
    for (std::size_t i = 0; i < values_.size(); ++i) {
      if (counts[i] == 0) continue;
      drawn.values.push_back(values_[i]);
      drawn.counts.push_back(counts[i]);
    }
    std::vector<double> far(static_cast<std::size_t>(counts.back()));
    for (std::size_t i = 0; i < far.size(); ++i) far[i] = far_value(1 - unit_interval(random.at(i, sample, 1)[0]));
    drawn.append(far);
    return drawn;
  }

 private:
  // Past a thousand, rounding a continuous law from half a step lower is right to a part in 10^7.
  double far_value(double survival) const {
    const double x = std::min(1e300, (beyond_ - (fit_.discrete ? 0.5 : 0)) * std::pow(survival, 1 / (1 - fit_.alpha)));
    return fit_.discrete ? std::floor(x + 0.5) : x;
  }

  const TailFit& fit_;
  std::vector<double> values_, totals_;
  double beyond_;  // It is the first value that is not in the table.
  std::uint64_t size_;
};

template <class LogDensity>
LikelihoodRatio compare(const Histogram& data, const TailFit& fit, const LogDensity& other) {
  double sum = 0, squares = 0;
  for (std::size_t i = fit.first; i < data.values.size(); ++i) {
    const double difference = fit.log_density(data.values[i]) - other(data.values[i]);
    sum += data.counts[i] * difference;
    squares += data.counts[i] * difference * difference;
  }
  const double spread = squares - sum * sum / fit.tail;
  return {sum, spread > 0 ? std::erfc(std::abs(sum) / std::sqrt(2 * spread)) : 1};
}

// Returns log(e^(z²) erfc z).
double log_scaled_erfc(double z) {
  if (z < 20) return z * z + std::log(std::erfc(z));
  const double w = 1 / (2 * z * z);
  return std::log1p(-w * (1 - 3 * w * (1 - 5 * w * (1 - 7 * w)))) - std::log(z * std::sqrt(std::numbers::pi));
}

// A lognormal cut off below `start`: y = log(x / start) has a density ∝ exp(−a y − b y²). In these terms the power
// law is the limit b → 0, towards which the best fit often runs.
struct CutLognormal {
  double start, a, b;

  double log_mass_from(double y) const {
    return -a * y - b * y * y + log_scaled_erfc((a + 2 * b * y) / (2 * std::sqrt(b)));
  }
  double log_normaliser() const { return log_mass_from(0) + 0.5 * std::log(std::numbers::pi / (4 * b)); }

  double log_density(double x, bool discrete) const {
    const double y = std::log(x / start), plain = -a * y - b * y * y - log_normaliser() - std::log(x);
    if (!discrete || x > 1e4 * (1 + std::abs(a + 2 * b * y))) return plain;
    const double lower = log_mass_from(std::log((x - 0.5) / start)), upper = log_mass_from(std::log((x + 0.5) / start));
    // Far below the mode both are nearly the whole mass.
    return upper < lower - 1e-9 ? lower - log_mass_from(0) + std::log(-std::expm1(upper - lower)) : plain;
  }
};

}  // namespace

double bootstrap_p_value(const Histogram& data, const TailFit& fit, bool fixed_xmin, std::uint64_t samples,
                         std::uint64_t seed) {
  const TailSampler sampler(data, fit);
  std::atomic<std::uint64_t> fitted = 0, as_far = 0;
  parallel_for(samples, [&](std::size_t sample) {
    const auto other = fit_tail(sampler.draw(Random(seed, Purpose::kBootstrap), sample),
                                fixed_xmin ? std::optional(fit.xmin) : std::nullopt);
    fitted += other ? 1 : 0;
    as_far += other && other->ks >= fit.ks ? 1 : 0;
    progress([&] { return fmt::format("{} of {} samples", fitted.load(), samples); });
  });
  return static_cast<double>(as_far) / static_cast<double>(std::max<std::uint64_t>(1, fitted));
}

LikelihoodRatio against_exponential(const Histogram& data, const TailFit& fit) {
  double excess = 0;
  for (std::size_t i = fit.first; i < data.values.size(); ++i)
    excess += data.counts[i] / fit.tail * (data.values[i] - fit.xmin);
  const double rate = fit.discrete ? std::log1p(1 / excess) : 1 / excess,
               log_scale = -std::log(excess + (fit.discrete ? 1 : 0));
  return compare(data, fit, [&](double x) { return log_scale - rate * (x - fit.xmin); });
}

LikelihoodRatio against_lognormal(const Histogram& data, const TailFit& fit) {
  CutLognormal law{fit.xmin - (fit.discrete ? 0.5 : 0), 0, 0};
  double mean = 0, mean_square = 0;
  for (std::size_t i = fit.first; i < data.values.size(); ++i) {
    const double y = std::log(data.values[i] / law.start);
    mean += data.counts[i] / fit.tail * y;
    mean_square += data.counts[i] / fit.tail * y * y;
  }
  const auto likelihood = [&](double scaled_a) {
    law.a = scaled_a / mean;
    // Where whole numbers are many they are also large, and the density stands in for them during the search.
    if (!fit.discrete || data.values.size() - fit.first > 20'000)
      return -law.a * mean - law.b * mean_square - law.log_normaliser();
    double sum = 0;
    for (std::size_t i = fit.first; i < data.values.size(); ++i)
      sum += data.counts[i] * law.log_density(data.values[i], true);
    return sum;
  };
  const auto best_slope = [&](double log_scaled_b) {
    law.b = std::exp(log_scaled_b) / (mean * mean);
    return maximise(likelihood, -4 * std::exp(log_scaled_b) - 5, 5);
  };
  law.a =
      best_slope(maximise([&](double log_scaled_b) { return best_slope(log_scaled_b).value; }, -16, 12).at).at / mean;
  return compare(data, fit, [&](double x) { return law.log_density(x, fit.discrete); });
}

}  // namespace wordlaws
