// The reports of wordlaws. A page ends with the command that makes it again.
#pragma once

#include "laws/study.h"
#include "report/report.h"

namespace wordlaws {

Report text_report(TextStudy study, const std::vector<std::string>& command_line);

// Its figure has the texts' curves over one another if it can, and otherwise or with `scatter` a point for each text.
// Its table or its summary may be taken only once, and last, since they take the rows.
Report comparison_report(Comparison comparison, bool scatter, const std::vector<std::string>& command_line);

}  // namespace wordlaws
