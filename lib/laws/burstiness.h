// How unevenly each word is spread through a text.
#pragma once

#include <optional>

#include "corpus/corpus.h"

namespace wordlaws {

struct WordBurstiness {
  TypeId word;
  double burstiness;  // It is (σ − μ)/(σ + μ) of the gaps between its uses (Goh and Barabási 2008).
  // It is the shape of their likeliest Weibull distribution, of which there is none if all are equal.
  std::optional<double> weibull_shape;
  std::optional<double> dispersion;  // It is Gries's DP, which needs two documents.
};

// Returns the words that occur so often, which is 3 times at least, from the commonest down.
std::vector<WordBurstiness> measure_burstiness(const Corpus& corpus, std::uint64_t min_count);

}  // namespace wordlaws
