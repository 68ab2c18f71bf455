// All the kernels of the layers.
#pragma once

#include "nn/kernels/basic.h"
#include "nn/kernels/cell.h"
#include "nn/kernels/head.h"
#include "nn/kernels/soft.h"
#include "nn/kernels/stack.h"
#include "nn/kernels/table.h"
#include "nn/kernels/trie.h"

namespace wordlaws::nn {

inline constexpr auto kLayerKernels =
    kBasicKernels + kTrieKernels + kTableKernels + kCellKernels + kStackKernels + kHeadKernels + kSoftKernels;

}  // namespace wordlaws::nn
