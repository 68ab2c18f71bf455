// The report of msgstats on many runs.
#pragma once

#include "report/report.h"
#include "runs/group_comparison.h"

namespace wordlaws {

Report groups_report(RunGroups groups);
Report group_comparison_report(RunGroups groups, const GroupComparisonOptions& options);

}  // namespace wordlaws
