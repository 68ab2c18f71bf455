// A new run that starts from the agents of earlier ones.
#pragma once

#include "runs/model.h"

namespace wordlaws {

// If the agents come from a run on the same meanings, its split is kept, so that its test meanings stay unseen.
Space space_of_run(const Settings& settings);

// Gives the model's senders and receivers the weights that the settings name, if any. Their optimisers are new.
void load_stored_agents(Model& model);

// Returns the settings of the run that an agent comes from, as those of a new pair; or nothing if it is a file.
std::optional<Settings> settings_to_inherit(const std::string& source);

}  // namespace wordlaws
