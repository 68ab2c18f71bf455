// The figures of a text among its controls, and of many texts.
#pragma once

#include "laws/study.h"
#include "report/plot/figure.h"

namespace wordlaws {

// It has a panel for each law, with each control's band behind the curve.
Figure text_figure(const TextStudy& study);
// It has the texts' curves over one another.
Figure overlaid_figure(const std::vector<TextCurves>& texts);
// It has a point for each text.
Figure scattered_figure(const std::vector<Summary>& texts);

}  // namespace wordlaws
