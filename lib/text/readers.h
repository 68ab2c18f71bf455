// One reader for each corpus format. Each throws Error, with the place, at a truncated or malformed file.
// What each keeps and drops is in wordlaws-formats(7).
#pragma once

#include <map>

#include "text/options.h"

namespace wordlaws {

// These give tokens, one a line, in their own case.
using SpeakerCounts = std::map<std::string, std::uint64_t, std::less<>>;
// Adds each speaker's words to `counts`, whether or not they are selected.
Stream read_chat(Stream stream, const ChatOptions& options, SpeakerCounts& counts);
Stream read_conllu(Stream stream, const ConlluOptions& options, bool keep_punctuation);
Stream read_lisp(Stream stream, std::string_view extension);
Stream read_code(Stream stream, std::string_view extension, bool keep_punctuation);
Stream read_midi(Stream stream, const MidiOptions& options);

// These give text.
Stream read_aozora(Stream stream);
// Joins lines of Chinese or Japanese that were broken at a fixed width.
Stream unwrapped(Stream stream);

// Whether so many of the first 64 KiB's lines end in mid-run, at so even a width, that nothing but wrapping explains
// it.
bool is_plainly_wrapped(Stream& stream);

}  // namespace wordlaws
