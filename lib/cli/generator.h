// The program that simon-gen, pygen and hybrid-gen all are.
#pragma once

#include "cli/command.h"
#include "processes/process.h"

namespace wordlaws {

int run_generator(Command& command, ProcessKind kind, int argc, char** argv);

}  // namespace wordlaws
