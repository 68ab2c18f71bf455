// Long-range correlation in the intervals between rare words, or in any series.
#pragma once

#include "laws/correlation.h"
#include "laws/law.h"
#include "laws/rare.h"

namespace wordlaws {

void summarise_rare_words(Summary& summary, const Census& census, const RareWords& rare, const RareOptions& options);
void summarise_correlation(Summary& summary, const Estimate<Correlation>& correlation);
// Adds what it takes more work to know: C(1) of the second half, and an interval for γ.
void summarise_stability(Summary& summary, std::span<const double> series, const Estimate<Correlation>& correlation);

Curve correlation_curve(Estimate<Correlation> correlation);

}  // namespace wordlaws
