// The bodies of the layers' kernels. A back end includes this in a scope of its own, where it has defined:
//
//   V                  a vector of floats, with arithmetic, exp, sqrt, max, where_positive, sum_of and max_of
//   Lanes(n)           a range of Lane that covers n columns
//   Lane               load, load_if and store at a float* or a Values, and keep, which blanks the lanes past the end
//   values_at          a row of a Matrix, as Values
//   kLayout            its Layout
//   member, members    a thread's number in the team that runs a row, and their count
//   meet, team_sum, team_min, team_tally
//   team_subtract      takes each member's amount from its column, if it has one, in the order of the members
//   sort_keys          sorts keys that the members have just stored
//   add_weighted_rows  adds the terms that a function gives for each of [begin, end)
//   WL_KERNEL          what goes before each function, and WL_LAMBDA, what goes before a lambda's body
//
// Every member of a team runs the whole body. All must reach each Lanes loop, sum_of, max_of and team function
// together, and at a Lanes loop or `meet` they see each other's stores. Between those, a value is stored by one member,
// or by all alike and only once.
//
// A loop over a node's sequences is shared out by member. A kernel with such a loop also has `workload(kernel, row)`,
// which counts them, and a GPU gives a whole block to a row that has many.

// clang-format off
#include "nn/kernels/rows-inl.h"
#include "nn/kernels/basic-inl.h"
#include "nn/kernels/trie-inl.h"
#include "nn/kernels/table-inl.h"
#include "nn/kernels/cell-inl.h"
#include "nn/kernels/stack-inl.h"
#include "nn/kernels/head-inl.h"
#include "nn/kernels/soft-inl.h"
// clang-format on
