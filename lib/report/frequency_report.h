// The reports of rankfreq and heaps. They refer to `text`, which must outlive them.
#pragma once

#include "laws/frequency.h"
#include "report/report.h"

namespace wordlaws {

Summary size_summary(const Census& census);
void summarise_zipf(Summary& summary, const Estimate<PowerLaw>& fit);
void summarise_heaps(Summary& summary, const Estimate<PowerLaw>& fit);

Report zipf_report(const CountedText& text, const Range& fit, std::uint64_t min_count);
// The table `count types`, and its figure, with the same summary.
Report spectrum_report(const CountedText& text, const Range& fit);
Report heaps_report(const CountedText& text, const Range& fit);

}  // namespace wordlaws
