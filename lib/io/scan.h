// Vectorised searches through blocks of text. They may read kSlack bytes past the end of `text`, as a Buffer allows.
#pragma once

#include <cstdint>
#include <string_view>

#include "core/buffer.h"

namespace wordlaws {

// Returns the number of line feeds.
std::uint64_t count_lines(std::string_view text);

// Splits at ASCII white space: token i is text[edges[2i], edges[2i + 1]).
void find_tokens(std::string_view text, Buffer<std::uint32_t>& edges);

}  // namespace wordlaws
