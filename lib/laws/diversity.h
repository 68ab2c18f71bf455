// Measures of lexical diversity and of information, as wordlaws-methods(7) defines them.
#pragma once

#include "corpus/corpus.h"
#include "stats/fit.h"

namespace wordlaws {

inline constexpr std::uint64_t kMattrWindow = 100, kHddSample = 42;

// Returns the mean share of types in every window. The corpus has one window at least.
double moving_type_token_ratio(const Corpus& corpus);
// Returns MTLD, the mean number of tokens in which the share of types falls to 0.72.
Estimate<double> textual_diversity(const Corpus& corpus);
// Returns the mean number of types among so many of the tokens, drawn without replacement.
double expected_types(const Census& census, std::uint64_t tokens);
// It is in bits a token, from the lengths of repeats.
Estimate<double> entropy_rate(const Corpus& corpus);
// It is 1 if the commonest words have the shortest spellings, and about 0 if length has nothing to do with frequency.
Estimate<double> length_optimality(const Corpus& corpus);

}  // namespace wordlaws
