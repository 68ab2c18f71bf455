// The report of rareintervals.
#pragma once

#include "laws/rare.h"
#include "report/report.h"

namespace wordlaws {

// Its lines are the intervals. It throws if there are none.
Report interval_report(Corpus corpus, const RareOptions& options);

}  // namespace wordlaws
