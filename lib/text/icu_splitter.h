// The word rule in full, on ICU's break iterator.
#pragma once

#include <string>
#include <string_view>

#include "core/buffer.h"

namespace wordlaws {

// Appends the words of `text`, one a line. Throws BadBytes if it is not UTF-8.
void split_with_icu(std::string_view text, Bytes& out);

// ICU's word rules change between its versions, so results name it.
std::string icu_version();

}  // namespace wordlaws
