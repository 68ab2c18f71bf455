// The bodies of the kernels. A back end includes this inside its own namespace, after it has defined:
//
//   V                   a vector of floats, with arithmetic, exp, sqrt, max, where_positive, sum_of and max_of
//   Lanes(n)            a range of Lane that covers n columns
//   Lane                load and store at a float* or a Values, and keep, which blanks the lanes past the end
//   values-inl.h        Values, a row of a Matrix, and Row
//   member, members     a thread's number in the team that runs a row, and their count
//   team_sum, team_tally, sort_keys
//   WL_INLINE
//
// Every member of a team runs the whole body. All must reach each Lanes loop, sum_of, max_of and team function
// together, and there they see each other's stores. Between those, a value is stored by one member, or by all alike and
// only once. A loop over a node's sequences is shared out by member.

// clang-format off
#include "nn/kernels/basic-inl.h"
#include "nn/kernels/tree-inl.h"
#include "nn/kernels/cell-inl.h"
#include "nn/kernels/stack-inl.h"
#include "nn/kernels/head-inl.h"
#include "nn/kernels/meaning-inl.h"
#include "nn/kernels/objective-inl.h"
// clang-format on
