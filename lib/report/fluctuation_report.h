// The reports of fluctuation. Each throws if the input is too short.
#pragma once

#include "core/parse.h"
#include "io/numbers.h"
#include "laws/census.h"
#include "report/report.h"

namespace wordlaws {

Report taylor_report(const Input& input, std::uint64_t window);
// These two are fitted on the grid of windows in `fit`: by default from 10 to a hundredth of the length.
Report ebeling_report(const Input& input, const Range& fit);
Report dfa_report(NumberSeries series, std::uint64_t order, const Range& fit);

}  // namespace wordlaws
