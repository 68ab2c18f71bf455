// How far a long-range correlation can be trusted.
#pragma once

#include "laws/correlation.h"
#include "laws/rare.h"

namespace wordlaws {

// Returns C(1) of the second half, with its own mean and variance. Drift shows as a large fall.
Estimate<double> second_half_correlation(std::span<const double> series);

// Returns a 95% interval for γ. The lagged products are summed in 20 stretches, which are resampled whole (a block
// bootstrap), and the interval is Student's t times the spread of γ among the resamples.
Estimate<Interval> decay_interval(std::span<const double> series, const Correlation& correlation);

// Returns the least and greatest γ under this seed of the rare words and the next nine.
Estimate<Interval> decay_over_seeds(const Corpus& corpus, const RareOptions& options, const Correlation& correlation);

}  // namespace wordlaws
