// The figures of a text among its controls, and of many texts.
#pragma once

#include "laws/study.h"
#include "report/plot/figure.h"

namespace wordlaws {

// Several texts are overlaid, or have a row of panels each, or a point each. With kAuto, a few are overlaid.
enum class Arrangement { kAuto, kOverlay, kRows, kScatter };

struct FigureOptions {
  Arrangement layout = Arrangement::kAuto;
  std::string colour_by;  // It is a column of the table. If it is empty, records are coloured by their group.
};

Arrangement arrangement_for(const Study& study, Arrangement wanted);

// One text has a panel for each law, with each control's band behind the curve.
Figure study_figure(const Study& study, const FigureOptions& options);
// It has a panel for each statistic, in which each text has a line, with its value and its error.
Figure statistics_figure(const Study& study, const FigureOptions& options);

}  // namespace wordlaws
