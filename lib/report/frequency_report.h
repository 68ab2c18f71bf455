// The reports of rankfreq and heaps.
#pragma once

#include "laws/law.h"
#include "report/report.h"

namespace wordlaws {

Report zipf_report(Corpus corpus, const LawOptions& options, std::uint64_t min_count);
// It has the table and the figure of the frequency spectrum, with the same summary.
Report spectrum_report(Corpus corpus, const LawOptions& options);
Report heaps_report(const Corpus& corpus, const LawOptions& options);

}  // namespace wordlaws
