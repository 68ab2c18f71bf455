#pragma once

#include "report/report.h"
#include "report/study_page.h"

namespace wordlaws {

// Unless it `has_rows`, the study is of one text, whose results stand at the top of the summary. The table or the
// summary takes the study's rows, so only one of them may be asked for, and last.
Report study_report(Study study, bool has_rows, const FigureOptions& figure, const PageOptions& page);

}  // namespace wordlaws
