// The options of wordlaws.
#pragma once

#include "cli/options.h"
#include "report/study_figures.h"

namespace wordlaws {

void add_vocabulary_length(Command& command, LawOptions& laws);

// It holds what the options say, and must stay where it is while they are parsed.
struct StudyRequest {
  explicit StudyRequest(Command& command);
  StudyRequest(const StudyRequest&) = delete;

  // Finds as much as the output will show.
  Study run() const;

  StudyOptions study;
  OutputOptions output;
  FigureOptions figure;
  std::string list;  // It names a file of paths.
};

}  // namespace wordlaws
