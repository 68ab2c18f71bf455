// The parameters of a process that make a sequence likeliest.
#pragma once

#include "processes/process.h"

namespace wordlaws {

// The words are numbered from 0 in order of first use. The discount is sought in [0.000001, 0.9999].
ProcessOptions estimate_process(ProcessKind kind, std::span<const std::uint32_t> words);

}  // namespace wordlaws
