#pragma once

#include <string>

#include "report/plot/figure.h"

namespace wordlaws {

enum class Medium { kTerminal, kSvg, kPng, kPdf };

// Returns a gnuplot script that draws the figure on standard output.
std::string gnuplot_script(const Figure& figure, Medium medium);

}  // namespace wordlaws
