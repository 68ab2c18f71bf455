// The reconstruction task: the receiver must say which meaning the sender saw.
#pragma once

#include "game/seats.h"
#include "game/settings.h"
#include "game/tasks/meanings.h"
#include "game/tasks/task.h"

namespace wordlaws {

std::unique_ptr<Task> make_reconstruction(const GameSettings& settings, const MeaningTable& table, const Seats& seats);

}  // namespace wordlaws
