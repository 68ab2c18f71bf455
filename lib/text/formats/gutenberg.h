#pragma once

#include <functional>

#include "io/encoding.h"

namespace wordlaws {

// Returns the text without Project Gutenberg's headers, credits and licences, which become blank lines so that line
// numbers hold. Unless the encoding is known, a book whose bytes are not UTF-8 is read in the one that its header
// states. `on_found` is called at the first boilerplate, if there is any.
Stream without_gutenberg_boilerplate(TextStream text, std::function<void()> on_found);

}  // namespace wordlaws
