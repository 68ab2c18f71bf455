#pragma once

#include "io/numbers.h"
#include "laws/long_range.h"
#include "report/report.h"

namespace wordlaws {

void summarise_correlation(Summary& summary, const Estimate<Correlation>& correlation);

// The report of acf. Throws if the series has no autocorrelation.
Report correlation_report(const NumberSeries& series, const AcfOptions& options);

}  // namespace wordlaws
