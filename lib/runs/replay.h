// What msgdump gets from a run's checkpoint, and not from its table.
#pragma once

#include "language/reading.h"
#include "language/tokens_of.h"

namespace wordlaws {

// Prints tokens of the messages that the sender draws, where the table has its likeliest.
void print_spoken(const std::string& folder, Part part, const SpeechOptions& options);

// Prints the table `position symbol pop push read meaning`.
void print_stack_actions(const std::string& folder, Part part, TableFormat format);

}  // namespace wordlaws
