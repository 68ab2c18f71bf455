// How alike two languages are.
#pragma once

#include "language/language.h"
#include "stats/fit.h"

namespace wordlaws {

// Returns the mean, over the meanings that both have, of 1 − edit distance / the longer message's length.
Estimate<double> similarity_of(const Language& a, const Language& b);

}  // namespace wordlaws
