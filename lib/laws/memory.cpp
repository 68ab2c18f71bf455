#include "laws/memory.h"

#include <fmt/format.h>

#include "stats/detrending.h"
#include "stats/ranks.h"

namespace wordlaws {
namespace {

constexpr double kSignificance = 0.01, kNormalPoint = 2.326;  // That is the one-sided point of this level.
constexpr double kWeakestMemory = 0.2, kClearLead = 3;

bool is_drift(std::span<double> series, const Correlation& correlation) {
  constexpr double kRounding = 1e-6;
  replace_by_ranks(series);
  if (remove_smooth_trend(series) < kRounding) return true;
  const auto rest = measure_correlation(series, correlation.same_lags()).value;
  return !rest || !is_correlated(*rest);
}

}  // namespace

Estimate<MemoryParameter> measure_memory(std::span<const double> series, const Estimate<Correlation>& correlation) {
  if (!correlation.value) return Estimate<MemoryParameter>::missing(correlation.reason);
  if (!correlation.value->p.value) return Estimate<MemoryParameter>::missing(correlation.value->p.reason);
  return {local_whittle(series), ""};
}

bool is_correlated(const Correlation& correlation) { return correlation.p.value.value_or(1) < kSignificance; }

bool is_positive(const MemoryParameter& memory) { return memory.d > kNormalPoint * memory.error; }

MemoryVerdict judge_memory(std::span<double> series, const Estimate<Correlation>& correlation,
                           const Estimate<MemoryParameter>& memory) {
  if (!memory.value || !correlation.value) return {Estimate<bool>::missing(memory.reason)};
  if (!is_correlated(*correlation.value)) return {{false, ""}};
  if (is_positive(*memory.value)) {
    if (exponential_lead(series) >= kClearLead)
      return {Estimate<bool>::missing("correlated far, but an exponential decay fits clearly better than a power")};
    return {{true, ""}, is_drift(series, *correlation.value) ? kDrift : kMemory};
  }
  if (memory.value->d + kNormalPoint * memory.value->error < kWeakestMemory) return {{false, ""}};
  return {Estimate<bool>::missing(
      fmt::format("correlated, but too short to tell long memory from short: d is {:.2f} ± {:.2f}", memory.value->d,
                  memory.value->error))};
}

}  // namespace wordlaws
