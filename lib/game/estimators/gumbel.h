// Gumbel-Softmax (Jang, Gu and Poole 2017; Maddison, Mnih and Teh 2017), as EGG has it, and its straight-through form.
// Symbols are soft, so the loss has a gradient through them. It is only for training.
#pragma once

#include "game/estimators/estimator.h"
#include "game/estimators/objective.h"
#include "game/tasks/task.h"

namespace wordlaws {

// Makes room for the soft symbols of a batch. A forced EOS is written once and for all.
nn::SoftSequences make_soft_messages(nn::Backend& backend, const MessageSpace& messages, int rows);

std::unique_ptr<Estimator> make_gumbel(const GameSettings& settings, const Seats& seats, const Task& task,
                                       const ObjectiveMemory& memory);

// If it is learnt, the sender has the logarithm of the temperature under this name.
inline constexpr const char* kLogTemperature = "sender.log_temperature";
// Otherwise it is this at a step, which counts from 1.
double scheduled_temperature(const GameSettings& settings, std::uint64_t step);

}  // namespace wordlaws
