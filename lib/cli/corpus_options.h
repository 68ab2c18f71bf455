// The options that tokenize and wordlaws share.
#pragma once

#include "cli/options.h"
#include "text/options.h"

namespace wordlaws {

void add_corpus_options(Command& command, CorpusOptions& corpus);

}  // namespace wordlaws
