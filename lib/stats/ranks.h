// Ranks with ties, for Spearman's correlation.
#pragma once

#include <optional>
#include <span>
#include <vector>

namespace wordlaws {

// Returns the ranks of values that occur `counts` times each (once, if that is empty), less their mean and scaled so
// that Spearman's correlation is the sum of their products. Ties take their average rank. The result is empty if all
// values are equal.
std::vector<double> standard_ranks(std::span<const double> values, std::span<const double> counts = {});

// Returns Spearman's correlation of pairs that occur `counts` times each. There is none if a side is constant.
std::optional<double> rank_correlation(std::span<const double> x, std::span<const double> y,
                                       std::span<const double> counts);

// Replaces each value by the share of the values that are lower, with ties counting half. In a series of over 8,192,
// that is the share among so many evenly spaced ones.
void replace_by_ranks(std::span<double> series);

// Returns the entropy of the distribution in proportion to `weights`, in bits.
double entropy_of(std::span<const double> weights);

}  // namespace wordlaws
