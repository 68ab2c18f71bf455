// Heaps' law.
#pragma once

#include "laws/law.h"

namespace wordlaws {

// Adds the exponent to the summary.
Curve measure_heaps(const Corpus& corpus, const LawOptions& options, Summary& summary);

// Fits V(m) ∝ m^ζ on the grid, by default from min(1000, N/10).
Estimate<PowerLaw> fit_heaps(std::span<const GrowthPoint> growth, const Range& range);

}  // namespace wordlaws
