// Rare words, and the intervals between them (Tanaka-Ishii and Bunde 2016).
#pragma once

#include "corpus/corpus.h"
#include "laws/options.h"

namespace wordlaws {

// This is the longest run of types, rarest first, whose counts sum to at most the fraction of all tokens.
struct RareWords {
  Buffer<std::uint8_t> is_rare;  // It has a place for each id.
  std::uint64_t types = 0, tokens = 0;

  std::uint64_t intervals() const { return tokens > 0 ? tokens - 1 : 0; }
};

// Equal counts go by XXH3-64(token, seed): the order of first use would leak position into the series.
RareWords choose_rare_words(const Corpus& corpus, const RareOptions& options);

// Why there are no intervals, when there are none.
std::string why_no_intervals(const Census& census, const RareOptions& options);

// Passes the distances between successive rare tokens to `consume`, in order and in pieces.
void for_intervals(const Corpus& corpus, const RareWords& rare,
                   const std::function<void(std::span<const std::uint64_t>)>& consume);

Buffer<double> interval_series(const Corpus& corpus, const RareWords& rare);

}  // namespace wordlaws
