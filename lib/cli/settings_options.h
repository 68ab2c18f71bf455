// The options of ecgame-train that are settings of the run.
#pragma once

#include "cli/command.h"
#include "runs/config.h"

namespace wordlaws {

// Adds --preset, --config, and an option for each setting.
void add_settings_options(Command& command, SettingsRequest& request);

}  // namespace wordlaws
