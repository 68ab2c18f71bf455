#include <fmt/format.h>

#include "cli/dump_options.h"
#include "report/groups_report.h"
#include "report/language_report.h"
#include "runs/run_dumps.h"
#include "runs/run_files.h"

int main(int argc, char** argv) {
  using namespace wordlaws;
  Command command("msgstats", "Score an emergent language for abbreviation and compositionality, or sum up many runs.");
  command.example("ecgame-train --preset abbreviation | msgstats --plot lengths.png");
  command.example("msgstats runs --min-beta 0.95 --plot curves.png");
  command.example("msgstats runs --compare branching --statistics test_accuracy");
  std::vector<std::string> paths;
  ScoreOptions score;
  OutputOptions output;
  GroupComparisonOptions comparison;
  std::string against;
  bool each = false;
  RunThresholds thresholds;
  command.files("A language, as msgdump reads them, or run directories and their parents (default: standard input)",
                paths);
  add_score_options(command, score);
  add_text(command, "--against", "DUMP", "Also score the similarity to this language", against);
  command.flag("--each", "Print a row for every dump of every file or run", each);
  command.detail("This follows a language through training.");
  command.option("--min-beta", "X", "Leave out the runs that end with a lower beta",
                 [&](const std::string& text) { thresholds.min_beta = parse_real(text); });
  command.option("--min-accuracy", "X",
                 fmt::format("Plain training accuracy at which a run has learnt (default: {})", kLearntAccuracy),
                 [&](const std::string& text) {
                   thresholds.min_accuracy = parse_real(text);
                   if (thresholds.min_accuracy < 0 || thresholds.min_accuracy > 1)
                     throw UsageError("it is from 0 to 1");
                 });
  command.detail("A group's compositionality and abbreviation are of those runs alone.");
  add_group_comparison_options(command, comparison);
  add_summary_output(command, output);
  return command.run(argc, argv, [&] {
    for (const char* option : {"--dump", "--min-beta", "--min-accuracy", "--compare"}) {
      if (each) command.refuse(option, "with --each");
    }
    check_targets(output);
    if (!against.empty()) {
      DumpOptions reading;
      reading.eos = score.dump.eos;
      score.against = std::make_shared<const Language>(read_dump(against, reading).language);
    }
    if (!each && comparison.setting.empty()) prefer_summary(command, output);
    const std::vector<std::string> found = with_runs_below(paths);
    if (each) return publish(dump_series_report(found, score), output);
    if (!comparison.setting.empty())
      return publish(group_comparison_report(gather_runs(found, score, thresholds), comparison), output);
    const bool has_groups =
        found.size() > 1 || found != paths || thresholds.min_beta || command.given("--min-accuracy");
    publish(has_groups ? groups_report(gather_runs(found, score, thresholds)) : language_report(paths[0], score),
            output);
  });
}
