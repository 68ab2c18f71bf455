// The CUDA back end is a module, so that the programs link no CUDA library and start where there is none.
#pragma once

#include "nn/backend.h"

namespace wordlaws::nn {

// Throws Error if the module, its libraries or a GPU is missing.
std::unique_ptr<Backend> make_cuda_backend();

}  // namespace wordlaws::nn
