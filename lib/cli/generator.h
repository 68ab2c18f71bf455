// The program that simon-gen, pygen and hybrid-gen all are.
#pragma once

#include "cli/command.h"
#include "processes/process.h"

namespace wordlaws {

// Adds the length, the seed, and the parameters of the options' kind of process.
void add_process_options(Command& command, ProcessOptions& options, std::uint64_t& length);

int run_generator(Command& command, ProcessKind kind, int argc, char** argv);

}  // namespace wordlaws
