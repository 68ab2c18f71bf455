// Settings as text: lines of `name = value`, with the options' names, and comments from #.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "io/stream.h"
#include "runs/settings.h"

namespace wordlaws {

std::string config_text(const Settings& settings);
// Throws UsageError, with the line, on an unknown name or a bad value.
void apply_config(Stream& text, Settings& settings);
Settings settings_from(const std::string& name, const std::string& text);

// The build makes these from data/presets. The first line of each text describes it.
struct Preset {
  std::string_view name, text;
};
const std::vector<Preset>& presets();
std::string preset_list();

// This is what the user asked for. The command line beats the file, which beats the preset.
struct SettingsRequest {
  std::string preset, config;
  std::vector<std::pair<std::string, std::string>> options;

  bool describes_game() const;
  // Applies it on top of a resumed run's settings, or else the defaults. With no space, preset or file, those are
  // of the run that an agent comes from, or else `abbreviation`'s.
  Settings resolve(const std::optional<Settings>& resumed) const;
};

}  // namespace wordlaws
