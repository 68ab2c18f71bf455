// Learning curves.
#pragma once

#include "io/json.h"
#include "report/plot/figure.h"

namespace wordlaws {

// Draws those of one run, from its log.
Figure learning_curves(const std::vector<Json>& log);

}  // namespace wordlaws
