#pragma once

#include "laws/rare.h"
#include "report/report.h"

namespace wordlaws {

void summarise_rare_words(Summary& summary, const Census& census, const RareWords& rare, const RareOptions& options);

// As publish, but the table is a stream of numbers. Throws if there are no intervals.
void publish_intervals(const CountedText& text, const RareOptions& options, const OutputOptions& output);

}  // namespace wordlaws
