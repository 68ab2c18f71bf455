// Files that are no text at all, known by their first bytes.
#pragma once

#include "io/stream.h"

namespace wordlaws {

// Returns what to say of a stream that begins as a document, picture, archive or data file does, or else null.
const char* binary_kind(Stream& stream);
// Throws at those, and unless `allow_nul` at any other binary data.
void refuse_binary(Stream& stream, bool allow_nul = false);

}  // namespace wordlaws
