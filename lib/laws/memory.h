// The verdict on long memory. Positive values at a hundred lags do not show it, since any correlation time of 30 gives
// them, so the test is on the lowest frequencies.
#pragma once

#include "laws/correlation.h"
#include "stats/whittle.h"

namespace wordlaws {

inline constexpr std::string_view kMemory = "memory", kDrift = "drift", kJoining = "joining";

struct MemoryVerdict {
  Estimate<bool> long_range;
  std::string_view cause{};  // It is empty unless the verdict is true, or joining explains the correlation.
};

Estimate<MemoryParameter> measure_memory(std::span<const double> series, const Estimate<Correlation>& correlation);

// These two are tests at the level of 1%.
bool is_correlated(const Correlation& correlation);
bool is_positive(const MemoryParameter& memory);

// It overwrites the series. The correlation is there whenever the memory parameter is.
MemoryVerdict judge_memory(std::span<double> series, const Estimate<Correlation>& correlation,
                           const Estimate<MemoryParameter>& memory);

}  // namespace wordlaws
