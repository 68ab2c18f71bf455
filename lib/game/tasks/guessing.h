// The tasks in which the receiver guesses which meaning the sender saw. In reconstruction it writes the meaning out,
// and in discrimination it points at one of some candidates.
#pragma once

#include "game/seats.h"
#include "game/settings.h"
#include "game/tasks/meanings.h"
#include "game/tasks/task.h"

namespace wordlaws {

std::unique_ptr<Task> make_guessing(const GameSettings& settings, const MeaningTable& table, const Seats& seats);

}  // namespace wordlaws
