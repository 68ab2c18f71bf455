#include "cli/console.h"
#include "cli/dump_options.h"
#include "runs/replay.h"
#include "runs/run_dumps.h"

int main(int argc, char** argv) {
  using namespace wordlaws;
  Command command("msgdump", "Print an emergent language's messages, symbols or segments as tokens.");
  command.example("msgdump run --unit symbol --sample 1e5 | rankfreq");
  std::vector<std::string> paths;
  DumpOptions dump;
  SpeechOptions speech;
  OutputOptions output;
  bool table = false, stochastic = false, strengths = false, random_bounds = false;
  command.files("A language table, a run directory or another tool's dump (default: standard input)", paths);
  add_dump_options(command, dump);
  add_choice(command, "--unit", "What a token is", kMessageUnits, speech.unit);
  command.detail("That is a whole message, each symbol but EOS, or each segment by Harris's branching entropy.");
  add_real(command, "--threshold", "The rise in branching entropy, in bits, that ends a segment", speech.threshold);
  add_count(command, "--sample", "Draw this many meanings by weight (default: each once)", speech.sample, 1);
  command.flag("--stochastic", "Let a run's sender draw its symbols", stochastic);
  command.detail("The table has its likeliest.");
  add_seed(command, "of the draws", speech.seed);
  command.flag("--table", "Print the language table", table);
  command.detail("With --unit segment, its symbols are the segments, so that msgstats gives their topsim.");
  command.flag("--random-bounds", "As a control, cut those messages as often but at random", random_bounds);
  command.flag("--strengths", "Print a run's pop, push and read strengths for each symbol", strengths);
  command.detail("The run must have a stack. The columns are position, symbol, pop, push, read and meaning.");
  add_table_format(command, output);
  return command.run(argc, argv, [&] {
    if (paths.size() > 1) throw UsageError("give one language; dumps are never pooled");
    const auto refuse_all = [&](std::initializer_list<const char*> names, const char* why) {
      for (const char* name : names) command.refuse(name, why);
    };
    const bool has_segments = table && speech.unit == MessageUnit::kSegment;
    if (table || strengths) refuse_all({"--sample", "--stochastic"}, "on a table");
    if ((table || strengths) && !has_segments) command.refuse("--unit", "on a table, unless it is segment");
    if (!has_segments) command.refuse("--random-bounds", "without --table and --unit segment");
    if (!table && !strengths) refuse_all({"--output-format", "--accuracy"}, "on tokens");
    if (stochastic || strengths)
      refuse_all({"--table", "--eos", "--weights", "--dump", "--accuracy"}, "on a checkpoint");
    if (speech.unit != MessageUnit::kSegment) command.refuse("--threshold", "without --unit segment");
    if (speech.sample == 0 && !stochastic && !random_bounds)
      command.refuse("--seed", "without --sample, --stochastic or --random-bounds");
    if (stochastic) return write_spoken(paths[0], dump.part.value_or(Part::kAll), speech, write_stdout);
    if (strengths)
      return write_table(stack_action_table(paths[0], dump.part.value_or(Part::kAll)), output.format, write_stdout);
    Language language = read_dump(paths[0], dump).language;
    if (has_segments)
      language = in_segments(language, speech.threshold, random_bounds ? std::optional(speech.seed) : std::nullopt);
    if (table) return write_table(language_table(language), output.format, write_stdout);
    TokenWriter(language, speech).write(write_stdout);
  });
}
