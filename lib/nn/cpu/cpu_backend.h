#pragma once

#include "nn/backend.h"

namespace wordlaws::nn {

// It runs on the threads that parallel_for has now, whose number must not grow while it lives.
std::unique_ptr<Backend> make_cpu_backend();

}  // namespace wordlaws::nn
