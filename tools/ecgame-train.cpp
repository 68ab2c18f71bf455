#include <filesystem>

#include "cli/console.h"
#include "cli/options.h"
#include "cli/settings_options.h"
#include "cli/signals.h"
#include "report/curves.h"
#include "report/plot/draw.h"
#include "runs/train.h"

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
  add_settings_options(command, request);
  add_run_options(command, run);
  command.option("--seeds", "LIST", "Finish a run for each of these, such as 1-24, in --out DIR/seed-N",
                 [&](const std::string& list) { seeds = parse_seeds(list); });
  command.detail(
      "The list may also be like 1,3,7-9. Nothing is printed. Each is the run that --seed gives. Finished runs are "
      "left untouched, unfinished ones are resumed, and one that another process has is waited for. A run that fails "
      "is reported, the rest go on, and the exit status is 1. Several run at once, as far as --threads and memory "
      "allow. With no option of the game, the settings are those of the runs already there.");
  add_plot(command, output);
  command.detail("It has the learning curves.");
  add_table_format(command, output);
  return command.run(argc, argv, [&] {
    if (!seeds.empty()) {
      if (run.out.empty()) throw UsageError("--seeds needs --out DIR");
      command.refuse("--seed", "with --seeds");
      for (const char* option : {"--plot", "--output-format"})
        command.refuse(option, "with --seeds; give the directory to msgstats");
      return run_stoppably([&] { train_seeds(request, run, seeds); });
    }
    // The figure may go into the directory that the run is about to make.
    check_plot_target(output.plot, /*folder_may_be_made=*/!run.out.empty() &&
                                       (std::filesystem::path(output.plot).parent_path() / "").lexically_normal() ==
                                           (std::filesystem::path(run.out) / "").lexically_normal());
    TrainedRun trained;
    run_stoppably([&] { trained = train(request, run); });
    if (output.wants_table()) write_table(language_table(trained.language), output.format, write_stdout);
    if (!output.plot.empty()) draw(learning_curves(trained.log), output);
  });
}
