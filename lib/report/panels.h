// The panels of laws.
#pragma once

#include "laws/curve.h"
#include "report/plot/figure.h"

namespace wordlaws {

// Adds the fitted line, labelled with `symbol` = sign × slope, and shades its range. It does nothing without a fit.
void add_fitted_line(Panel& panel, const Estimate<PowerLaw>& fit, std::string_view symbol, double sign);
// Adds a line of this slope through `through`, up to x = to.
void add_slope_guide(Panel& panel, double slope, Point through, double to);

Panel curve_panel(const Curve& curve);
Figure curves_figure(const std::vector<Curve>& curves);
// A rising curve leaves its panel room for a long key.
inline bool has_room_for_key(const Curve& curve) { return curve.style->sign > 0; }

}  // namespace wordlaws
