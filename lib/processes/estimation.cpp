#include "processes/estimation.h"

#include <cmath>
#include <map>
#include <vector>

#include "stats/optimise.h"

namespace wordlaws {
namespace {

// Returns log(x (x + 1) … (x + n − 1)). The two terms can be far larger than their difference.
double log_rising(long double x, double n) {
  int sign = 0;
  if (x + n < 1e8) return lgamma_r(static_cast<double>(x + n), &sign) - lgamma_r(static_cast<double>(x), &sign);
  return static_cast<double>(lgammal_r(x + n, &sign) - lgammal_r(x, &sign));
}

}  // namespace

ProcessOptions estimate_process(ProcessKind kind, const Corpus& corpus) {
  std::vector<double> first_uses;
  double tokens = 0;
  corpus.read([&](std::span<const TypeId> ids) {
    for (const TypeId id : ids) {
      if (id == first_uses.size()) first_uses.push_back(tokens);
      ++tokens;
    }
  });
  const auto types = static_cast<double>(first_uses.size());
  ProcessOptions fitted{kind, (types - 1) / std::max(1.0, tokens - 1)};
  if (kind == ProcessKind::kSimon) return fitted;
  first_uses.push_back(tokens);
  std::map<double, double> spectrum;
  for (const std::uint64_t count : corpus.census.counts()) ++spectrum[static_cast<double>(count)];

  // Every step has the denominator t + b, and a new word the numerator aK + b. b is −a + e^s.
  const auto best_strength = [&](double a) {
    return maximise(
        [&](double s) {
          return (types - 1) * std::log(a) + log_rising(std::exp(s) / a, types - 1) -
                 log_rising(std::exp(s) - a + 1, tokens - 1);
        },
        -12, 22);
  };
  // An old word's numerator is S − a, or in the hybrid t − aK times what no parameter changes.
  const auto old_words = [&](double a) {
    double sum = 0;
    if (kind == ProcessKind::kPitmanYor) {
      for (const auto& [count, number] : spectrum) sum += number * log_rising(1 - a, count - 1);
      return sum;
    }
    for (std::size_t k = 1; k < first_uses.size(); ++k) {
      const double from = first_uses[k - 1] + 1;
      if (from < first_uses[k]) sum += log_rising(from - a * static_cast<double>(k), first_uses[k] - from);
    }
    return sum;
  };
  fitted.a = maximise([&](double a) { return best_strength(a).value + old_words(a); }, 1e-6, 0.9999).at;
  fitted.b = std::exp(best_strength(fitted.a).at) - fitted.a;
  return fitted;
}

}  // namespace wordlaws
