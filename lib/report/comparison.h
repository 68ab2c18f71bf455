// Figures of many texts.
#pragma once

#include "report/three_laws.h"

namespace wordlaws {

// As many curves as have colours of their own.
inline constexpr std::size_t kMostOverlaid = 8;

struct TextCurves {
  std::string label;
  Figure figure;  // its own three panels
};

// The texts' curves over one another.
Figure overlaid_figure(const std::vector<TextCurves>& texts);
// A point for each text.
Figure scattered_figure(const std::vector<Summary>& texts);

}  // namespace wordlaws
