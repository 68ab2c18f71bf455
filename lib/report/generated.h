#pragma once

#include "processes/process.h"

namespace wordlaws {

// Prints `length` tokens of the process, one a line: w1, w2, …
void print_process(const ProcessOptions& options, std::uint64_t length);

}  // namespace wordlaws
