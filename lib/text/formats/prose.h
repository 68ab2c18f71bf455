// What the formats of running text share.
#pragma once

#include "text/formats/format.h"

namespace wordlaws {

// Returns the words of a stream of plain text.
OpenFile open_prose(Stream text, const CorpusOptions& options);

}  // namespace wordlaws
