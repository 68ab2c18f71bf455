// The word rule in full, on ICU's break iterator.
#pragma once

#include <string>
#include <string_view>

#include "core/buffer.h"

namespace wordlaws {

struct SplitOptions {
  bool keep_case = false;
  bool keep_punctuation = false;  // Every segment that can be seen is then a token.
};

// Appends the words of `text`, one a line. Throws BadBytes if it is not UTF-8.
void split_with_icu(std::string_view text, Bytes& out, SplitOptions options = {});

// ICU's word rules change between its versions, so results name it.
std::string icu_version();

}  // namespace wordlaws
