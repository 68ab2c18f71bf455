// Shell completion scripts, made from a program's options.
#pragma once

#include <span>

#include "cli/command.h"

namespace wordlaws {

std::string bash_completion(const std::string& program, std::span<const Command::Option> options, bool takes_files);
std::string zsh_completion(const std::string& program, std::span<const Command::Option> options, bool takes_files);

}  // namespace wordlaws
