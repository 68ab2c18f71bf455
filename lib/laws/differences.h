// Whether texts differ: a permutation test of each statistic, for each pair of texts at equal length.
#pragma once

#include "laws/law.h"

namespace wordlaws {

// The pairs grow with the square of the texts.
inline constexpr std::size_t kMostCompared = 50;

inline constexpr std::array<std::string_view, 11> kDifferenceColumns{
    "statistic", "a", "b", "value_a", "value_b", "difference", "error", "p", "p_adjusted", "tokens", "units"};

// Returns a row with those keys for each pair of the corpora, which have their names, and each compared statistic.
std::vector<Summary> test_differences(std::span<const Corpus* const> corpora, std::span<const std::string> names,
                                      const LawOptions& options, std::uint64_t reassignments);

}  // namespace wordlaws
