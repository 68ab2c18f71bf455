// A study as a page for a reader: what was found, the figures and tables behind it, and what the statistics mean.
#pragma once

#include "report/study_figures.h"

namespace wordlaws {

struct PageOptions {
  std::string title;  // If it is empty, the page is named after its texts.
  std::vector<std::string> command_line;
};

std::string study_page(const Study& study, const FigureOptions& figure, const PageOptions& options);

}  // namespace wordlaws
