// Sends a report to standard output and to files, as the user has asked.
#pragma once

#include "report/report.h"

namespace wordlaws {

struct OutputOptions {
  TableFormat format = TableFormat::kTsv;
  bool summary = false;
  std::string plot;   // It is a file, `-` for the terminal, or empty.
  std::string title;  // It is of the figure and the page.
  std::optional<std::pair<double, double>> size;
  std::string page;  // It is an HTML file, or empty.

  bool wants_table() const { return !summary && plot != "-"; }
  bool wants_fit() const { return summary || !plot.empty(); }
};

// Throws now what publishing would throw after the work.
void check_targets(const OutputOptions& options);

// Writes the page and the figure, if they are asked for, and then prints the table or the summary.
void publish(const Report& report, const OutputOptions& options);
// Gives the figure the title and the size that were asked for.
Figure styled(Figure figure, const OutputOptions& options);
void draw(Figure figure, const OutputOptions& options);

}  // namespace wordlaws
