// Text to words, by the rule in wordlaws-methods(7).
#pragma once

#include <string_view>

#include "text/icu_splitter.h"

namespace wordlaws {

// Appends the words of `text`, one a line. It may read kSlack bytes past the end, as a Buffer allows.
// Throws BadBytes if the text is not UTF-8.
void split_words(std::string_view text, Bytes& out, SplitOptions options = {});

}  // namespace wordlaws
