#include "cli/settings_options.h"

#include "cli/options.h"

namespace wordlaws {

void add_settings_options(Command& command, SettingsRequest& request) {
  add_text(command, "--preset", "NAME", "Start from a preset (with no --space or --config: abbreviation)",
           request.preset);
  command.detail(
      "--help lists them, and share/wordlaws/presets under the installation's prefix has their commented files.");
  for (const Preset& preset : presets()) command.suggest({preset.name});
  add_text(command, "--config", "FILE", "Then apply this file of NAME = VALUE lines", request.config);
  command.detail("It has the options' names, true or false for a flag, and comments from #.");
  for (const SettingField& field : setting_fields()) {
    const auto record = [&request, &field](const std::string& value) {
      Settings trial;
      field.parse(trial, value);
      request.options.emplace_back(field.name, value);
    };
    if (field.metavar.empty()) {
      command.option("--" + field.name, "", field.help, [record](const std::string&) { record("true"); });
      command.detail(field.details);
      command.option("--no-" + field.name, "", "Undo that in a preset or file",
                     [record](const std::string&) { record("false"); });
    } else {
      const bool has_default = field.role != SettingField::kShorthand;
      command.option("--" + field.name, field.metavar,
                     field.help + (has_default ? " (default: " + field.print(Settings()) + ")" : ""), record);
      command.detail(field.details);
    }
  }
}

}  // namespace wordlaws
