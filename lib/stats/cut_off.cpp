#include "stats/cut_off.h"

#include <boost/math/quadrature/gauss.hpp>
#include <cmath>

#include "stats/optimise.h"

namespace wordlaws {
namespace {

// In terms of y = log(x / xmin), the density is in proportion to exp(−α y − c (e^y − 1)), where c = λ xmin.
class Normaliser {
 public:
  // Whole numbers are summed up to a thousand, past which the integral from half a step lower stands for them.
  Normaliser(const TailFit& fit, double scaled_rate, double lowest_alpha) {
    constexpr int kSummed = 1000, kPanels = 40;
    constexpr double kNegligible = 50;
    const auto add = [&](double y, double log_weight) {
      terms_.emplace_back(y, log_weight - scaled_rate * std::expm1(y));
    };
    const bool is_summed = fit.discrete && fit.xmin < 0x1p52;
    for (int i = 0; is_summed && i < kSummed; ++i) add(std::log1p(i / fit.xmin), 0);
    const double low = is_summed ? std::log1p((kSummed - 0.5) / fit.xmin) : 0,
                 high = std::log1p((kNegligible - 4 * lowest_alpha) / scaled_rate);
    // The panels widen away from xmin, near which a steep law has all its mass.
    using Rule = boost::math::quadrature::gauss<double, 20>;
    const auto edge = [&](int panel) { return low + (high - low) * std::pow(panel / double{kPanels}, 3); };
    for (int panel = 0; panel < kPanels && high > low; ++panel) {
      const double half = (edge(panel + 1) - edge(panel)) / 2, middle = edge(panel) + half;
      for (std::size_t i = 0; i < Rule::abscissa().size(); ++i) {
        for (const double y : {middle - half * Rule::abscissa()[i], middle + half * Rule::abscissa()[i]})
          add(y, y + std::log(half * Rule::weights()[i] * fit.xmin));
      }
    }
  }

  double log_at(double alpha) const {
    double largest = -HUGE_VAL, sum = 0;
    for (const auto& [y, log_weight] : terms_) largest = std::max(largest, log_weight - alpha * y);
    for (const auto& [y, log_weight] : terms_) {
      if (const double power = log_weight - alpha * y - largest; power > -40) sum += std::exp(power);
    }
    return largest + std::log(sum);
  }

 private:
  std::vector<std::pair<double, double>> terms_;
};

}  // namespace

CutOffFit fit_cut_off(const Histogram& data, const TailFit& fit) {
  constexpr double kLowestAlpha = -20;
  double mean_log = 0, mean_excess = 0, of_power_law = 0;
  for (std::size_t i = fit.first; i < data.values.size(); ++i) {
    const double share = data.counts[i] / fit.tail;
    mean_log += share * std::log(data.values[i] / fit.xmin);
    mean_excess += share * (data.values[i] / fit.xmin - 1);
    of_power_law += share * fit.log_density(data.values[i]);
  }
  // The likelihood is concave in α and λ, and a cut-off can only lower α.
  const auto best_alpha = [&](double log_rate) {
    const double rate = std::exp(log_rate);
    const Normaliser normaliser(fit, rate, kLowestAlpha);
    return maximise([&](double alpha) { return -alpha * mean_log - rate * mean_excess - normaliser.log_at(alpha); },
                    kLowestAlpha, fit.alpha);
  };
  const double slowest = std::log(1e-4 * fit.xmin / data.values.back()), fastest = std::log(100 / mean_excess);
  const Maximum best = maximise([&](double log_rate) { return best_alpha(log_rate).value; }, slowest, fastest);
  const double log_ratio = fit.tail * (of_power_law - best.value);
  if (log_ratio >= 0) return {fit.alpha, 0, {0, 1}};
  return {best_alpha(best.at).at, std::exp(best.at) / fit.xmin, {log_ratio, std::erfc(std::sqrt(-log_ratio))}};
}

}  // namespace wordlaws
