#pragma once

#include <functional>

#include "io/encoding.h"

namespace wordlaws {

// Returns the text without Project Gutenberg's headers, credits and licences, which become blank lines so that line
// numbers hold. Unless the encoding is known, a book whose bytes are not UTF-8 is read in the one that its header
// states. Wrapped Chinese and Japanese are joined within a book, or everywhere if it `is_named` as one.
// `on_found` is called once, with what was done, if anything is.
Stream without_gutenberg_boilerplate(TextStream text, bool is_named, std::function<void(std::string_view)> on_found);

}  // namespace wordlaws
