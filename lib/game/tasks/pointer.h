// The writer of the discrimination task. A candidate x scores tanh(Wx + b)·h against the receiver's output h.
#pragma once

#include "game/tasks/writers.h"

namespace wordlaws {

std::unique_ptr<Writer> make_pointer(const GameSettings& settings, nn::Network& network, const WriterInputs& inputs);

}  // namespace wordlaws
