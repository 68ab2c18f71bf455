// The GPU's kernels, compiled as plain C++.
#include "game/kernels/cuda.cu"

namespace wordlaws::nn::cuda {
thread_local Vector<kWideValues> scratch_rows[kMostDynamicSharedMemory / sizeof(Vector<kWideValues>)];
}

char* dynamic_shared_memory() { return reinterpret_cast<char*>(wordlaws::nn::cuda::scratch_rows); }
