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

// Returns what the target should hold: a picture for a .svg, .png or .pdf file, text for `-`, and for a .gp file the
// gnuplot script with its data. It throws UsageError for any other.
std::string render_for(const Figure& figure, const std::string& target);

}  // namespace wordlaws
