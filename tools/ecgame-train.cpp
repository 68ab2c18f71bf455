#include <filesystem>

#include "cli/options.h"
#include "io/output.h"
#include "plot/draw.h"
#include "report/curves.h"
#include "runs/train.h"

namespace wordlaws {
namespace {

void add_settings(Command& command, SettingsRequest& request) {
  for (const SettingField& field : setting_fields()) {
    const auto record = [&request, &field](const std::string& value) {
      Settings trial;
      field.parse(trial, value);
      request.options.emplace_back(field.name, value);
    };
    if (field.metavar.empty()) {
      command.option("--" + field.name, "", field.help, [record](const std::string&) { record("true"); });
      command.option("--no-" + field.name, "", "Undo that in a preset or file",
                     [record](const std::string&) { record("false"); });
    } else {
      const bool has_default = field.role != SettingField::kShorthand;
      command.option("--" + field.name, field.metavar,
                     field.help + (has_default ? " (default: " + field.print(Settings()) + ")" : ""), record);
    }
  }
}

}  // namespace
}  // namespace wordlaws

int main(int argc, char** argv) {
  using namespace wordlaws;
  Command command("ecgame-train", "Train a sender and a receiver in a signaling game, and print their language.");
  command.example("ecgame-train --preset abbreviation --out run --plot curves.png");
  command.example("ecgame-train --space attributes:2,8 --receiver stack --layer-norm | msgdump");
  command.example("ecgame-train --preset kato-small --seeds 1-6 --out runs && msgstats runs");
  command.epilogue(preset_list());
  SettingsRequest request;
  RunOptions run;
  OutputOptions output;
  std::vector<std::uint64_t> seeds;
  add_text(command, "--preset", "NAME", "Start from a preset (with no option of the game: abbreviation)",
           request.preset);
  for (const Preset& preset : presets()) command.suggest({preset.name});
  add_text(command, "--config", "FILE", "Then apply this file of NAME = VALUE lines", request.config);
  add_settings(command, request);
  add_text(command, "--out", "DIR", "Keep the settings, log, language and checkpoint there", run.out);
  command.flag("--resume", "Continue the run in --out, or begin it", run.resume);
  command.option("--seeds", "LIST", "Finish a run for each of these, such as 1-24, in --out DIR/seed-N",
                 [&](const std::string& list) { seeds = parse_seeds(list); });
  add_real(command, "--checkpoint-every", "Seconds between checkpoints", run.checkpoint_seconds);
  add_plot(command, output);
  add_table_format(command, output);
  return command.run(argc, argv, [&] {
    for (const char* option : {"--resume", "--checkpoint-every", "--dump-every"}) {
      if (run.out.empty()) command.refuse(option, "without --out");
    }
    if (run.checkpoint_seconds < 0) throw UsageError("--checkpoint-every cannot be negative");
    if (!seeds.empty()) {
      if (run.out.empty()) throw UsageError("--seeds needs --out DIR");
      command.refuse("--seed", "with --seeds");
      for (const char* option : {"--plot", "--output-format"})
        command.refuse(option, "with --seeds; give the directory to msgstats");
      return train_seeds(request, run, seeds);
    }
    // The figure may go into the directory that the run is about to make.
    check_plot_target(output.plot, /*folder_may_be_made=*/!run.out.empty() &&
                                       (std::filesystem::path(output.plot).parent_path() / "").lexically_normal() ==
                                           (std::filesystem::path(run.out) / "").lexically_normal());
    const TrainedRun trained = train(request, run);
    if (output.wants_table()) write_table(language_table(trained.language), output.format, write_stdout);
    if (!output.plot.empty()) draw(learning_curves(trained.log), output.plot);
  });
}
