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

void add_run_options(Command& command, RunOptions& run) {
  add_text(command, "--out", "DIR", "Keep the settings, log, language and checkpoint there", run.out);
  command.flag("--resume", "Continue the run in --out, or begin it", run.resume);
  command.detail("Its settings need not be repeated.");
  add_real(command, "--checkpoint-every", "Seconds between checkpoints", run.checkpoint_seconds);
  command.check([&] {
    for (const char* option : {"--resume", "--checkpoint-every", "--dump-every"}) {
      if (run.out.empty()) command.refuse(option, "without --out");
    }
    if (run.checkpoint_seconds < 0) throw UsageError("--checkpoint-every cannot be negative");
  });
}

}  // namespace wordlaws
