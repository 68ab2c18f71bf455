// Short strings are few, so they repeat by chance, and frequency falls with length even in random typing. This is the
// null of that: every token keeps its length, and its symbols are drawn anew from those of the whole language.
#pragma once

#include "language/language.h"

namespace wordlaws {

// Returns Spearman's correlation of count with length over the different messages of each of `draws` such samples, or
// 0 where there is none. The utterances' weights, which sum to 1, are their shares of `tokens`.
std::vector<double> chance_correlations(const Language& language, std::uint64_t tokens, std::size_t draws,
                                        std::uint64_t seed);

}  // namespace wordlaws
