// Words that end in an apostrophe, for the languages in which that is a letter.
#pragma once

#include "text/words.h"

namespace wordlaws {

// Does as split_words does, but keeps an apostrophe that follows a letter.
void split_keeping_last_apostrophes(std::string_view text, Bytes& out, SplitOptions options);

}  // namespace wordlaws
