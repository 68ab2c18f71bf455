// Which settings go together.
#pragma once

#include "runs/settings.h"

namespace wordlaws {

// Throws UsageError, with the reason, if they do not.
void check_combinations(const Settings& settings);

}  // namespace wordlaws
