// The options of ecgame-train that are settings of the run.
#pragma once

#include "cli/command.h"
#include "runs/train.h"

namespace wordlaws {

// Adds --preset, --config, and an option for each setting.
void add_settings_options(Command& command, SettingsRequest& request);

// Adds the options that say where a run is kept.
void add_run_options(Command& command, RunOptions& run);

}  // namespace wordlaws
