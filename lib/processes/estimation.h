// The parameters of a process that make a sequence likeliest.
#pragma once

#include "corpus/corpus.h"
#include "processes/process.h"

namespace wordlaws {

// The discount is sought in [0.000001, 0.9999].
ProcessOptions estimate_process(ProcessKind kind, const Corpus& corpus);

}  // namespace wordlaws
