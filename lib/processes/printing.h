// The tokens of a process, as text.
#pragma once

#include "io/output.h"
#include "processes/process.h"

namespace wordlaws {

// Passes on `length` tokens of the process, one a line: w1, w2, …
void write_process(const ProcessOptions& options, std::uint64_t length, const Sink& sink);

}  // namespace wordlaws
