// All the kernels that a game runs. cpu.cpp and cuda.cu compile them.
#pragma once

#include "game/agents/kernels.h"
#include "game/estimators/kernels.h"
#include "game/tasks/kernels.h"
#include "game/tasks/pointer_kernels.h"
#include "nn/kernels/all.h"

namespace wordlaws {

inline constexpr auto kGameKernels =
    nn::kLayerKernels + kAgentKernels + kTaskKernels + kPointerKernels + kEstimatorKernels;

}  // namespace wordlaws
