// One step of any game. It goes forward through task, sender, estimator and receiver, and then back.
#pragma once

#include "game/agents/receiver.h"
#include "game/estimators/estimator.h"
#include "game/tasks/task.h"

namespace wordlaws {

// Plays the task's batch.
void forward(Task& task, Sender& sender, Receiver& receiver, Estimator& estimator, const Round& round);
// Adds the gradients of the batch that was just played to the agents'. `number` is the step's, from 1.
void backward(Task& task, Sender& sender, Receiver& receiver, Estimator& estimator, std::uint64_t number);

// Draws a batch, and does both.
void step(Task& task, Sender& sender, Receiver& receiver, Estimator& estimator, const nn::BatchRng& rng);

}  // namespace wordlaws
