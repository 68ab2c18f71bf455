// The options of wordlaws.
#pragma once

#include "cli/options.h"
#include "report/study_figures.h"

namespace wordlaws {

void add_vocabulary_length(Command& command, LawOptions& laws);
void add_study_options(Command& command, StudyOptions& study, OutputOptions& output, FigureOptions& figure);

}  // namespace wordlaws
