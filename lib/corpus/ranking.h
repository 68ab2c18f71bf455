#pragma once

#include "corpus/census.h"

namespace wordlaws {

// Returns the ids of the types that occur at least `min_count` times, by falling count and then by their bytes.
Buffer<TypeId> rank_types(const Vocabulary& vocabulary, std::span<const std::uint64_t> counts, std::uint64_t min_count);

}  // namespace wordlaws
