// The bodies of the kernels. A back end includes this inside its own namespace, after it has defined:
//
//   V                   a vector of floats, with arithmetic, exp, sqrt, max, where_positive, sum_of and max_of
//   Lanes(n)            a range of Lane that covers n columns
//   Lane                load and store at a float* or a Values, and keep, which blanks the lanes past the end
//   Values, values_at   a row of a Matrix, in either precision
//   Row                 `index`, and own(matrix), which also knows where a local matrix's row is
//   sort_keys           sorts a range of 64-bit keys
//   WL_INLINE

// clang-format off
#include "nn/kernels/basic-inl.h"
#include "nn/kernels/tree-inl.h"
#include "nn/kernels/cell-inl.h"
#include "nn/kernels/stack-inl.h"
#include "nn/kernels/head-inl.h"
#include "nn/kernels/meaning-inl.h"
#include "nn/kernels/objective-inl.h"
// clang-format on
