#pragma once

#include "corpus/corpus.h"
#include "laws/options.h"
#include "report/report.h"

namespace wordlaws {

// It has one row, of the measures of diversity.
Report diversity_report(const Corpus& corpus, LawOptions options);
// It has a row for each word that occurs so often.
Report burstiness_report(Corpus corpus, std::uint64_t min_count);

}  // namespace wordlaws
