// Draws figures with gnuplot. It reads a script and writes to us, so it never sees a file name.
#pragma once

#include <string>

#include "report/plot/figure.h"
#include "report/plot/script.h"

namespace wordlaws {

// Throws now what drawing to `target` would throw after the work: a bad extension or folder, or no gnuplot.
// An empty target is fine.
void check_plot_target(const std::string& target, bool folder_may_be_made = false);

std::string render(const Figure& figure, Medium medium);

// It goes by the extension of a .svg, .png or .pdf file, and `-` is the terminal. It throws UsageError for any other.
Medium medium_of(const std::string& target);

}  // namespace wordlaws
