// What can be told of a character from its neighbours, without ICU's iterator.
#pragma once

#include <cstdint>
#include <string_view>

namespace wordlaws {

// Returns the class of the character at text[at], whose class in the table is one of chars::Case: an easy class if this
// context proves one, or else kHard. `classes` and `folded` hold the result and the lower case of the bytes before it,
// and `folded` those of the character itself.
std::uint8_t class_in_context(std::string_view text, std::size_t at, const std::uint8_t* classes, const char* folded);

// Returns the last position where cutting `text` changes no word, whatever follows; 0 if there is none.
std::size_t last_word_cut(std::string_view text);

}  // namespace wordlaws
