// The options that look at several tokens at once. Each takes and gives a stream of tokens.
#pragma once

#include "io/stream.h"

namespace wordlaws {

// Every run of n tokens, joined by ▁.
Stream ngrams(Stream tokens, std::size_t n);

// Without every run of `length` tokens that has occurred before. It takes up to 48 bytes a token.
Stream without_repeats(Stream tokens, std::size_t length);

// It reads no further than it must.
Stream first_tokens(Stream tokens, std::uint64_t count);

}  // namespace wordlaws
