// Splits Chinese and Japanese exactly as ICU does: into the dictionary's words with the least total cost.
#pragma once

#include <string_view>

#include "core/buffer.h"

namespace wordlaws {

// Appends the words of a run, one a line. All its characters have the class chars::kDictionary, and so three bytes.
void split_by_dictionary(std::string_view run, Bytes& out);

}  // namespace wordlaws
