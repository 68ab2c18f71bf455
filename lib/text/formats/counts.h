// Frequency lists, as tokens that each follow the mark of their count.
#pragma once

#include "io/blocks.h"

namespace wordlaws {

// `vouches` is as for find_count_layout. A table of ours is refused if it lacks its rare words, or if `checks_ranks`
// any row.
OpenFile counted_tokens(Stream list, bool vouches, bool checks_ranks);

}  // namespace wordlaws
