// Reinforce (Williams 1992): symbols are drawn, and the sender gets the gradient (c − b) ∇log S.
#pragma once

#include "game/estimators/estimator.h"
#include "game/estimators/objective.h"
#include "game/tasks/task.h"

namespace wordlaws {

std::unique_ptr<Estimator> make_reinforce(const GameSettings& settings, const Seats& seats, const Task& task,
                                          const ObjectiveMemory& memory);

}  // namespace wordlaws
