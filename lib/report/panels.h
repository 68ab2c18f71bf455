// The panels of Tanaka-Ishii's figures.
#pragma once

#include "laws/frequency.h"
#include "laws/long_range.h"
#include "plot/figure.h"

namespace wordlaws {

// Adds the fitted line, labelled with `symbol` = sign × slope, and shades its range. Does nothing without a fit.
void add_fitted_line(Panel& panel, const Estimate<PowerLaw>& fit, std::string_view symbol, double sign);
// Adds a line of this slope through `through`, up to x = to.
void add_slope_guide(Panel& panel, double slope, Point through, double to);

Panel zipf_panel(const Spectrum& spectrum, const Estimate<PowerLaw>& fit);
Panel heaps_panel(std::span<const GrowthPoint> growth, const Estimate<PowerLaw>& fit);
Panel correlation_panel(const Estimate<Correlation>& correlation);

}  // namespace wordlaws
