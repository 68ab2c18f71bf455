// Japanese morphemes. MeCab is loaded when it is asked for, so it is needed neither to build nor to start.
#pragma once

#include <string_view>

#include "core/buffer.h"

namespace wordlaws {

// Appends the morphemes of each line, one a line. Throws Error if MeCab or a UTF-8 dictionary is missing.
void split_morphemes(std::string_view text, bool keep_punctuation, Bytes& out);

// MeCab's choices depend on the whole line, so a block ends with one if it can.
std::size_t last_sentence_cut(std::string_view text);

}  // namespace wordlaws
