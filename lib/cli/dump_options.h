// The options that msgdump and msgstats share.
#pragma once

#include "cli/options.h"
#include "language/dumps/reading.h"

namespace wordlaws {

void add_dump_options(Command& command, DumpOptions& dump);

}  // namespace wordlaws
