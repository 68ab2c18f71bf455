// The back end of the tests that are tagged [device]: the processor, or CUDA if TEST_ON_CUDA is set.
#pragma once

#include <cstdlib>

#include "game/kernels/cpu.h"
#include "nn/backend/cuda_module.h"

namespace wordlaws {

inline bool tests_cuda() { return std::getenv("TEST_ON_CUDA") != nullptr; }
inline std::unique_ptr<nn::Backend> tested_backend() {
  return tests_cuda() ? nn::make_cuda_backend() : make_cpu_backend();
}

}  // namespace wordlaws
