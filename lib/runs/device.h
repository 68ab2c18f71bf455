// The back end of a run, and whether the run fits it.
#pragma once

#include <memory>

#include "game/tasks/space.h"
#include "runs/settings.h"

namespace wordlaws {

// Settles the precision too. Throws if the device or the precision is not to be had.
std::unique_ptr<nn::Backend> open_device(Settings& settings);

// Nodes and columns are numbered in 32 bits.
void check_sizes(const Settings& settings, const Space& space);
void check_memory(const nn::Backend& device, const Settings& settings, double bytes);

}  // namespace wordlaws
