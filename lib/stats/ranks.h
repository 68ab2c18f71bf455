// Ranks with ties, for Spearman's correlation.
#pragma once

#include <span>
#include <vector>

namespace wordlaws {

// Returns the ranks of values that occur `counts` times each (once, if that is empty), less their mean and scaled so
// that Spearman's correlation is the sum of their products. Ties take their average rank. The result is empty if all
// values are equal.
std::vector<double> standard_ranks(std::span<const double> values, std::span<const double> counts = {});

// Returns that of the distribution in proportion to `weights`, in bits.
double entropy_of(std::span<const double> weights);

}  // namespace wordlaws
