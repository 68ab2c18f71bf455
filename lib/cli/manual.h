// The OPTIONS section of a program's manual page, made from its options.
#pragma once

#include <span>

#include "cli/command.h"

namespace wordlaws {

// It is in mdoc.
std::string options_section(std::span<const Command::Option> options);

}  // namespace wordlaws
