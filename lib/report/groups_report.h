// The report of msgstats on many runs.
#pragma once

#include "report/report.h"
#include "runs/run_groups.h"

namespace wordlaws {

Report groups_report(RunGroups groups);

}  // namespace wordlaws
