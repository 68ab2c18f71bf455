// Runs the blocks of a launch, with a coroutine for each thread.
#pragma once

#include "cuda_runtime.h"

int largest_block();
void run_grid(const cudaLaunchConfig_t& shape, const std::function<void()>& thread);
