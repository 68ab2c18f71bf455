// What msgdump gets from a run's checkpoint, and not from its table.
#pragma once

#include "language/dumps/reading.h"
#include "language/tokens_of.h"

namespace wordlaws {

// Passes on the tokens of the messages that the sender draws, where the table has its likeliest.
void write_spoken(const std::string& folder, Part part, const SpeechOptions& options, const Sink& sink);

// Returns the table `position symbol pop push read meaning`.
Table stack_action_table(const std::string& folder, Part part);

}  // namespace wordlaws
