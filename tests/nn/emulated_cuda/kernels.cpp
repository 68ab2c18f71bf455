// The GPU's kernels, compiled as plain C++.
#include "nn/cuda/launch.cu"
