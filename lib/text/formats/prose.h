// What the formats share that hold prose, or that yield it.
#pragma once

#include "text/formats/format.h"

namespace wordlaws {

Tokenizer word_splitter(const CorpusOptions& options);

// Returns the words of a stream of plain text.
OpenFile open_prose(Stream text, const CorpusOptions& options);
// Does the same for the text that was taken from a book in some format, without Project Gutenberg's boilerplate.
OpenFile open_extracted(Stream text, const Format& format, const Opening& file);

}  // namespace wordlaws
