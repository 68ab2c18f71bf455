// Rare words, and the intervals between them (Tanaka-Ishii and Bunde 2016).
#pragma once

#include "core/parse.h"
#include "laws/census.h"

namespace wordlaws {

struct RareOptions {
  Fraction fraction{1, 16};
  std::uint64_t seed = 1;
};

// The longest run of types, rarest first, whose counts sum to at most the fraction of all tokens.
struct RareWords {
  Buffer<std::uint8_t> is_rare;  // by id
  std::uint64_t types = 0, tokens = 0;

  std::uint64_t intervals() const { return tokens > 0 ? tokens - 1 : 0; }
};

using TokenNames = std::function<std::string(TypeId)>;
TokenNames names_in(const Vocabulary& vocabulary);

// Equal counts go by XXH3-64(token, seed): the order of first use would leak position into the series.
RareWords choose_rare_words(const TokenNames& names, const Census& census, const RareOptions& options);

// Why there are no intervals, when there are none.
std::string why_no_intervals(const Census& census, const RareOptions& options);

// Passes the distances between successive rare tokens to `consume`, in order and in pieces.
void for_intervals(std::span<const TypeId> sequence, const RareWords& rare,
                   const std::function<void(std::span<const std::uint64_t>)>& consume);

Buffer<double> interval_series(std::span<const TypeId> sequence, const RareWords& rare);

}  // namespace wordlaws
