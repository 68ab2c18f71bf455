// The report of acf.
#pragma once

#include "io/numbers.h"
#include "laws/options.h"
#include "report/report.h"

namespace wordlaws {

// Throws if the series has no autocorrelation.
Report correlation_report(NumberSeries series, const AcfOptions& options, Depth depth);

}  // namespace wordlaws
