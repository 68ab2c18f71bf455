// What the formats share whose words carry tags.
#pragma once

#include "core/buffer.h"

namespace wordlaws {

// Writes the word whole, unless it is punctuation that is not kept.
void write_annotated(std::string_view word, bool keeps_punctuation, Bytes& out);

// Returns whether the line holds no words: it is blank, a tag, a comment, or CoNLL-2003's mark of a document.
bool is_structure(std::string_view line);

}  // namespace wordlaws
