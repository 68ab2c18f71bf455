// The bodies of all.h.

// clang-format off
#include "nn/kernels/all-inl.h"
#include "game/agents/kernels-inl.h"
#include "game/tasks/kernels-inl.h"
#include "game/tasks/pointer_kernels-inl.h"
#include "game/estimators/kernels-inl.h"
// clang-format on
