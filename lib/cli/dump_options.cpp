#include "cli/dump_options.h"

namespace wordlaws {

void add_dump_options(Command& command, DumpOptions& dump) {
  add_counts_format(command, [&dump] { dump.is_counts = true; });
  command.option(
      "--eos", "N|none", "The symbol that ends a message (default: the format's)", [&dump](const std::string& text) {
        dump.eos = text == "none" ? std::nullopt : std::optional(static_cast<int>(parse_count(text, 0, 1 << 30)));
      });
  add_choice(command, "--weights", "The meanings' weights", kWeightings, dump.weighting);
  command.detail("With auto they are the format's.");
  add_count(command, "--dump", "Which dump of a log, from 1, or which step of a run (default: the last)", dump.dump, 1);
  command.detail("A run has the steps that --dump-every kept.");
  command.option("--split", "all|train|test", "Which meanings (default: all, but compositionality is of train)",
                 [&dump](const std::string& text) { dump.part = static_cast<Part>(parse_choice(text, kParts)); });
  add_text(command, "--accuracy", "FILE", "A .npy file of 1 and 0: which messages were understood", dump.accuracy);
}

void add_score_options(Command& command, ScoreOptions& score) {
  add_dump_options(command, score.dump);
  add_choice(command, "--distance", "Between messages, for topsim", kDistances, score.topsim.distance);
  add_choice(command, "--meaning-distance", "Between meanings", kMeaningDistances, score.topsim.meaning_distance);
  command.detail("With auto it is euclidean if all values are numbers and some are not whole, and otherwise hamming.");
  add_count(command, "--topsim-rows", "Draw so many rows for topsim (default: all)", score.topsim.rows, 3);
  command.detail(
      "Without it topsim is exact, but null if over 250,000 rows are different (50,000 of vectors), since time grows "
      "with their square.");
  add_count(command, "--alphabet", "Symbols of the codes compared, counting EOS (default: the dump's)",
            score.abbreviation.alphabet, 1, 1 << 30);
  command.detail("If the dump does not state it, it is what the dump shows.");
  add_count(command, "--max-length", "Their longest message (default: the dump's)", score.abbreviation.max_length, 1,
            10'000);
  add_count(command, "--permutations", "For the p-values", score.abbreviation.permutations);
  command.detail("With 0 nothing is simulated, so there are no p-values and no monkey.");
  add_seed(command, "of the permutations, the monkey and the rows drawn", score.abbreviation.seed);
  command.check([&score] { score.topsim.seed = score.abbreviation.seed; });
}

void add_group_comparison_options(Command& command, GroupComparisonOptions& options) {
  add_text(command, "--compare", "SETTING", "Test the differences between runs that differ in this setting",
           options.setting);
  command.detail("It is named as an option of ecgame-train is, without the dashes. The result is a table.");
  command.option("--statistics", "LIST", "Compare only these, joined by commas (default: all)",
                 [&options](const std::string& list) {
                   for (const std::string_view key : split(list, ',')) options.statistics.emplace_back(key);
                 });
  command.detail("Fewer tests need less adjustment, so name those that you set out to test.");
  command.option("--margin", "X", "Call two groups the same if they surely differ by less than this",
                 [&options](const std::string& text) {
                   options.margin = parse_real(text);
                   if (*options.margin <= 0) throw UsageError("it must be above 0");
                 });
  command.check([&] {
    if (options.setting.empty()) command.refuse("--statistics", "without --compare");
    if (options.setting.empty()) command.refuse("--margin", "without --compare");
    if (options.margin && options.statistics.empty())
      throw UsageError("--margin is in a statistic's own units, so name that with --statistics");
  });
}

}  // namespace wordlaws
