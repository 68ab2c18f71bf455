// Standard errors by balanced half-samples (McCarthy 1969). Drawing with replacement would not do, since a repeated
// block has no hapaxes; nor would leaving out one block at a time, which moves every later window and magnifies that.
#pragma once

#include "laws/law.h"

namespace wordlaws {

// A corpus is resampled by its documents if it has enough, and none is a large part of it. Otherwise it is by blocks.
bool has_units_of_documents(const Corpus& corpus);
// Cuts so many tokens into equal blocks. There are none if the blocks would be too short to keep a text's structure.
std::vector<Stretch> blocks_of(std::uint64_t tokens, std::size_t count);
inline constexpr std::size_t kFewestUnits = 8;

struct StandardErrors {
  std::vector<Estimate<double>> errors;  // They are in the order of the compared statistics.
  std::size_t parts = 0;  // The corpus was cut into so many, which is 1 more than the degrees of freedom.
  bool by_documents = false;
};
// `measured` is the corpus's own summary.
StandardErrors standard_errors(const Corpus& corpus, const Summary& measured, const LawOptions& options);

// Adds KEY_error for each compared statistic, and says how they were found.
void add_standard_errors(const Corpus& corpus, const LawOptions& options, Summary& summary);

}  // namespace wordlaws
