// The options of wordlaws that choose its laws, controls and rows.
#pragma once

#include "cli/options.h"
#include "laws/study.h"

namespace wordlaws {

void add_study_options(Command& command, StudyOptions& study, OutputOptions& output, bool& scatter);

}  // namespace wordlaws
