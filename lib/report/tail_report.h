// The report of powerfit.
#pragma once

#include "laws/power_law.h"
#include "report/report.h"

namespace wordlaws {

Report tail_report(const TailStudy& study);

}  // namespace wordlaws
