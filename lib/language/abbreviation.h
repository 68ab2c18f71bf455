// Zipf's law of abbreviation: are commoner messages shorter, and how near the best that the alphabet allows?
#pragma once

#include "language/language.h"
#include "stats/fit.h"

namespace wordlaws {

struct AbbreviationOptions {
  std::uint64_t permutations = 9999, seed = 1;
  std::uint64_t alphabet = 0, max_length = 0;  // With 0 they are as the language states or shows.
};

// This is the chance, under a test's null, of a value as low as the one seen, and of one as high.
struct Tails {
  Estimate<double> lower, upper;
};

// An entry is a meaning, with its summed weight and the mean length of its messages. Without meanings it is a message.
// Entries go by falling weight.
struct Abbreviation {
  Abbreviation(const Language& language, const AbbreviationOptions& options, bool only_right);

  int alphabet = 0, max_length = 0;
  std::vector<double> weights, lengths;
  // These are the same entries' lengths in the shortest code, and their mean lengths when a monkey types until it has a
  // new message. They are empty if there are too few messages.
  std::vector<double> optimal, monkey;
  Estimate<double> correlation;  // It is Spearman's, of weight with length.
  // The null is a random assignment of the same messages, or for a sample without meanings that of collisions.h.
  Tails correlation_p, length_p;
  // Where weights are counts of messages, this is the mean correlation under that second null, over so many samples.
  std::optional<double> chance_correlation;
  std::size_t chance_draws = 0;

  double weighted_mean(const std::vector<double>& values) const;
  double mean_length() const;
};

}  // namespace wordlaws
