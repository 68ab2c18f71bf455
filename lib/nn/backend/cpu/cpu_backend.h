// The processor's back end.
#pragma once

#include <typeindex>
#include <unordered_map>

#include "nn/backend.h"

namespace wordlaws::nn {

// oneDNN's fast kernels need dense matrices, so nothing is padded.
inline constexpr Layout kCpuLayout{
    .alignment = 1, .spare_rows = 16, .slot_per_child = false, .rounds_products = false, .sums_by_product = false};

// Runs a kernel on rows [begin, end), on this thread. Its rows of local matrices start at `local_begin`.
using CpuKernel = void (*)(const Op& kernel, int begin, int end, int local_begin);
// table-inl.h makes one of these from a KernelList.
using CpuKernels = std::unordered_map<std::type_index, CpuKernel>;

std::unique_ptr<Backend> make_cpu_backend(CpuKernels kernels);

// Returns the calling thread's scratch row, of at least this many floats.
float* thread_scratch(int size);

}  // namespace wordlaws::nn
