// The table of words and their counts that rankfreq prints, and that other programs read.
#pragma once

#include "corpus/corpus.h"
#include "io/count_list.h"

namespace wordlaws {

// Adds up such tables, as of a corpus's shards. Each must be whole.
Corpus merge_count_tables(const std::vector<std::string>& paths);

}  // namespace wordlaws
