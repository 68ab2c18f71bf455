// Long-range correlation in the intervals between rare words, or in any series.
#pragma once

#include "laws/law.h"
#include "laws/memory.h"
#include "laws/rare.h"

namespace wordlaws {

void summarise_rare_words(Summary& summary, const Census& census, const RareWords& rare, const RareOptions& options);

struct SeriesStudy {
  Estimate<Correlation> correlation;
  Estimate<MemoryParameter> memory{};
  MemoryVerdict verdict{};
  Summary checks{};  // At the greatest depth, they are C(1) of the second half, and an interval for γ.
};
SeriesStudy study_series(Buffer<double> series, const AcfOptions& options, Depth depth);
// The scale from which memory was tested is given in the unit of `length`, which the whole series spans.
void summarise_series(Summary& summary, const SeriesStudy& study, std::uint64_t length);

Curve correlation_curve(Estimate<Correlation> correlation);

}  // namespace wordlaws
