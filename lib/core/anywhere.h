#pragma once

// Marks a function that kernels call on a GPU too.
#ifdef __CUDACC__
#define WL_ANYWHERE __host__ __device__
#else
#define WL_ANYWHERE
#endif
