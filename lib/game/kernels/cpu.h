#pragma once

#include "nn/backend.h"

namespace wordlaws {

// Returns the processor's back end, with all the kernels of a game.
std::unique_ptr<nn::Backend> make_cpu_backend();

}  // namespace wordlaws
