// The options of a power-law fit.
#pragma once

#include "cli/options.h"
#include "laws/power_law.h"

namespace wordlaws {

void add_tail_options(Command& command, TailOptions& tail);

}  // namespace wordlaws
