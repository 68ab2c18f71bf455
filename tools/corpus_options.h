// The options that tokenize and wordlaws share.
#pragma once

#include "cli/options.h"
#include "text/corpus.h"

namespace wordlaws {

inline void add_corpus_options(Command& command, CorpusOptions& corpus) {
  add_choice(command, "--format", "Corpus format", kFormats, corpus.format);
}

}  // namespace wordlaws
