#include "stats/tail_fit.h"

#include <algorithm>
#include <boost/sort/pdqsort/pdqsort.hpp>
#include <cmath>
#include <numeric>

#include "stats/zeta.h"

namespace wordlaws {
namespace {

// The likelihood is greatest where the law's mean of log(x/xmin) is the data's. That mean falls with α, and its
// inverse is nearly linear, so Newton's method takes a few steps.
double discrete_exponent(double xmin, double mean_log) {
  double alpha = 1 + 1 / (mean_log + std::log(xmin / (xmin - 0.5)));
  for (int step = 0; step < 200; ++step) {
    const ZetaMoments law = scaled_zeta(alpha, xmin);
    const double change = (1 / mean_log - 1 / law.mean) * law.mean * law.mean / law.variance;
    alpha = std::clamp(alpha + change, (alpha + 1) / 2, 2 * alpha);
    if (std::abs(change) < 1e-7 * alpha) break;  // The error is now the square of that change.
  }
  return alpha;
}

class TailSearch {
 public:
  explicit TailSearch(const Histogram& data) : data_(data), above_(data.values.size() + 1), log_sums_(above_.size()) {
    for (std::size_t i = data.values.size(); i-- > 0;) {
      above_[i] = above_[i + 1] + data.counts[i];
      // This is Σ log(x / values[i]), built from ratios so that a narrow tail loses no digits.
      if (i + 1 < data.values.size())
        log_sums_[i] = log_sums_[i + 1] + above_[i + 1] * std::log(data.values[i + 1] / data.values[i]);
    }
  }

  bool is_long_enough(std::size_t first) const {
    return first + 1 < data_.values.size() && above_[first] >= kShortestTail;
  }
  const std::optional<TailFit>& best() const { return best_; }

  void consider(std::size_t first, double xmin) {
    const double mean_log = log_sums_[first] / above_[first] + std::log(data_.values[first] / xmin);
    TailFit fit{data_.discrete ? discrete_exponent(xmin, mean_log) : 1 + 1 / mean_log,
                xmin,
                0,
                first,
                above_[first],
                data_.discrete};
    if (data_.discrete) fit.normaliser = scaled_zeta(fit.alpha, xmin).sum;
    // Most candidates are far worse than the best, which shows at once where the last one failed.
    if (witness_ >= first) measure(fit, witness_);
    if (is_beaten(fit)) return;
    const Step front = measure(fit, first), back = measure(fit, data_.values.size() - 1);
    search_between(fit, front, back);
    if (is_beaten(fit)) return;
    if (!best_ || fit.ks < best_->ks || xmin < best_->xmin) best_ = fit;
  }

 private:
  // These are the shares of the tail from one value on and beyond it, in the data and in the law.
  struct Step {
    std::size_t index;
    double data_from, data_beyond, law_from, law_beyond;
  };

  bool is_beaten(const TailFit& fit) const { return best_ && fit.ks > best_->ks; }

  // Takes the distance just below and at one value.
  Step measure(TailFit& fit, std::size_t i) {
    const double x = data_.values[i], from = fit.survival(x);
    const Step step{i, above_[i] / fit.tail, above_[i + 1] / fit.tail, from,
                    from - (fit.discrete ? std::exp(fit.log_density(x)) : 0)};
    const double distance =
        std::max(std::abs(step.data_from - step.law_from), std::abs(step.data_beyond - step.law_beyond));
    if (distance > fit.ks) {
      fit.ks = distance;
      witness_ = i;
    }
    return step;
  }

  // Both shares fall from one value to the next, so their distance between two steps is at most this.
  static double bound_between(const Step& low, const Step& high) {
    constexpr double kRounding = 1e-12;
    return std::max(low.data_beyond - high.law_from, low.law_beyond - high.data_from) + kRounding;
  }

  // Finds the greatest distance by branch and bound, unless the fit is beaten before that.
  void search_between(TailFit& fit, const Step& low, const Step& high) {
    if (high.index <= low.index + 1 || is_beaten(fit) || bound_between(low, high) < fit.ks) return;
    const Step middle = measure(fit, std::midpoint(low.index, high.index));
    const bool is_low_first = bound_between(low, middle) >= bound_between(middle, high);
    if (is_low_first) search_between(fit, low, middle);
    search_between(fit, middle, high);
    if (!is_low_first) search_between(fit, low, middle);
  }

  const Histogram& data_;
  std::vector<double> above_, log_sums_;  // They are over the observations from each value on.
  std::optional<TailFit> best_;
  std::size_t witness_ = 0;
};

}  // namespace

void Histogram::append(std::span<double> sample) {
  boost::sort::pdqsort_branchless(sample.begin(), sample.end());
  for (const double value : sample) {
    if (values.empty() || values.back() != value) {
      values.push_back(value);
      counts.push_back(0);
    }
    ++counts.back();
  }
}

double TailFit::survival(double x) const {
  return discrete ? std::pow(x / xmin, -alpha) * scaled_zeta(alpha, x).sum / normaliser : std::pow(x / xmin, 1 - alpha);
}

double TailFit::log_density(double x) const {
  return -alpha * std::log(x / xmin) + std::log(discrete ? 1 / normaliser : (alpha - 1) / xmin);
}

double TailFit::standard_error() const {
  return discrete ? 1 / std::sqrt(tail * scaled_zeta(alpha, xmin).variance) : (alpha - 1) / std::sqrt(tail);
}

std::optional<TailFit> fit_tail(const Histogram& data, std::optional<double> xmin) {
  TailSearch search(data);
  if (xmin) {
    const auto first =
        static_cast<std::size_t>(std::lower_bound(data.values.begin(), data.values.end(), *xmin) - data.values.begin());
    if (search.is_long_enough(first)) search.consider(first, *xmin);
    return search.best();
  }
  // Each coarse pass finds a good bound for the next.
  for (std::size_t stride = data.values.size(); stride > 1;) {
    stride = std::max<std::size_t>(1, stride / 16);
    for (std::size_t first = 0; search.is_long_enough(first); first += stride)
      search.consider(first, data.values[first]);
  }
  return search.best();
}

}  // namespace wordlaws
