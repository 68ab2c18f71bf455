// The table of words and their counts that rankfreq prints, and that other programs read.
#pragma once

#include <array>

#include "corpus/corpus.h"

namespace wordlaws {

inline constexpr std::array<std::string_view, 3> kCountColumns{"rank", "count", "token"};

// Adds up such tables, as of a corpus's shards.
Corpus merge_count_tables(const std::vector<std::string>& paths);

}  // namespace wordlaws
