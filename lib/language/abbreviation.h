// Zipf's law of abbreviation: are commoner messages shorter, and how near the best that the alphabet allows?
#pragma once

#include "language/language.h"
#include "stats/fit.h"

namespace wordlaws {

struct AbbreviationOptions {
  std::uint64_t permutations = 9999, seed = 1;
  std::uint64_t alphabet = 0, max_length = 0;  // With 0 they are as the language states or shows.
};

// Rows that repeat a meaning and its message are one entry, of their summed weight. Entries go by falling weight.
struct Abbreviation {
  Abbreviation(const Language& language, const AbbreviationOptions& options, bool only_right);

  int alphabet = 0, max_length = 0;
  std::vector<double> weights, lengths;
  // These are the same entries' lengths in the shortest code, and their mean lengths when a monkey types until it has a
  // new message. They are empty if there are too few messages.
  std::vector<double> optimal, monkey;
  Estimate<double> correlation;              // It is Spearman's, of weight with length.
  Estimate<double> correlation_p, length_p;  // They are one-sided, against a random assignment of the same messages.

  double weighted_mean(const std::vector<double>& values) const;
  double mean_length() const;
};

}  // namespace wordlaws
