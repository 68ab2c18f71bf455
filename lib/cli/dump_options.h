// The options that msgdump and msgstats share.
#pragma once

#include "cli/options.h"
#include "language/dumps/reading.h"
#include "runs/group_comparison.h"

namespace wordlaws {

void add_dump_options(Command& command, DumpOptions& dump);
// Adds --compare, --statistics and --margin.
// Adds those, and the options of the scores.
void add_score_options(Command& command, ScoreOptions& score);
void add_group_comparison_options(Command& command, GroupComparisonOptions& options);

}  // namespace wordlaws
