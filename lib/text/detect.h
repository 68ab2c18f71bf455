// Which files a corpus has, and their formats.
#pragma once

#include "text/formats/format.h"

namespace wordlaws {

// Returns the extension in lower case, looking past that of a compressor. It is empty unless it is one of a format's.
std::string known_extension(std::string_view path);

// Finds the format with the strongest Evidence. Project Gutenberg's texts are plain text here, since they show only as
// they are read.
const Format& detect_format(std::string_view bytes, std::string_view path);

// Throws at text of a kind that is plainly no prose, and that has no reader.
void refuse_unread_text(Stream& stream);

// Our own pages are known by their security policy.
inline constexpr std::string_view kPagePolicy = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";

// Returns the paths with each directory replaced by its files, in the order of their bytes. Hidden files, and our own
// pages and figures, are passed over. Throws if a directory's files are of several formats and `include` does not
// choose among them, unless `may_mix`.
std::vector<std::string> list_files(const CorpusOptions& options, bool may_mix = false);

}  // namespace wordlaws
