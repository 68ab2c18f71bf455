#pragma once

#include "language/prior.h"
#include "report/report.h"

namespace wordlaws {

// Shows the priors' distributions over lengths, as in Ueda's figures 1 and 2.
Report prior_report(const std::vector<std::string>& names, const MessageSpace& space);

}  // namespace wordlaws
