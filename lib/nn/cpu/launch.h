#pragma once

#include "nn/kernels.h"

namespace wordlaws::nn {

// Runs a kernel on rows [begin, end) on this thread. Row `begin` of a local matrix is its row `local_begin`.
void launch(const Op& kernel, int begin, int end, int local_begin);

}  // namespace wordlaws::nn
