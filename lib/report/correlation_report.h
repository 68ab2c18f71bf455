#pragma once

#include "io/numbers.h"
#include "laws/long_range.h"
#include "report/report.h"

namespace wordlaws {

void summarise_correlation(Summary& summary, const Estimate<Correlation>& correlation);

// What it takes more work to know: C(1) of the second half, and an interval for γ.
void summarise_stability(Summary& summary, std::span<const double> series, const Estimate<Correlation>& correlation);

// The report of acf. `series` must outlive it. Throws if the series has no autocorrelation.
Report correlation_report(const NumberSeries& series, const AcfOptions& options);

}  // namespace wordlaws
