#include "cli/study_options.h"

namespace wordlaws {
namespace {

void add_law_options(Command& command, LawOptions& laws) {
  add_range(command, "--zipf-fit", "Ranks to fit (default: 1 to the last word that occurs twice)", laws.zipf_fit);
  add_range(command, "--heaps-fit", "Numbers of tokens to fit (default: from 1000)", laws.heaps_fit);
  add_range(command, "--acf-fit", "Lags to fit and test (default: 1:100)", laws.acf.fit);
  add_count(command, "--max-lag", "Last lag (default: 1000, or a quarter of the intervals)", laws.acf.max_lag, 1);
  add_rare_words(command, laws.rare.fraction, laws.rare.seed);
}

}  // namespace

void add_study_options(Command& command, StudyOptions& study, OutputOptions& output, bool& scatter) {
  add_law_options(command, study.laws);
  command.repeated_option("--null", "MODELS",
                          "Controls: shuffle, shuffle-within, shuffle-blocks:N, simon, pitman-yor, hybrid",
                          [&](const std::string& names) {
                            for (const std::string_view name : split(names, ',')) study.nulls.emplace_back(name);
                          });
  command.detail(
      "They are listed with commas. shuffle-within shuffles each file, and shuffle-blocks the order of blocks of N "
      "tokens. The processes have the text's length, and parameters fitted to it.");
  command.suggest({"shuffle", "shuffle-within", "simon", "pitman-yor", "hybrid"});
  add_count(command, "--replicates", "Of each control", study.replicates, 2, 1'000'000);
  command.flag("--each", "Print a row for each file", study.each);
  command.detail("That includes those of a directory.");
  add_text(command, "--manifest", "FILE", "Print a row for each group of this table of path, group and encoding",
           study.manifest);
  command.detail(
      "It is TSV or CSV, and needs only the first of those columns. A path is a file or a directory, relative to the "
      "table. Other columns are carried through; where a group's rows differ, their values are joined by semicolons.");
  add_count(command, "--chunks", "Print a row for every so many tokens", study.chunk, 1, std::uint64_t{1} << 48);
  command.flag("--scatter", "Draw a point for each row, not its curves (the default above 8 rows)", scatter);
  add_text(command, "--report", "FILE", "Also write a self-contained .html page", output.page);
  command.detail(
      "It has the figure, the tables, the settings and the command that remakes it, and for one text its commonest "
      "words.");
  command.check([&] {
    if (!output.wants_fit() && output.page.empty())
      command.refuse("--max-lag", "on the table; --acf-fit chooses the lags that are tested");
    if (study.nulls.empty()) command.refuse("--replicates", "without --null");
    if (study.compares()) command.refuse("--null", "with --each, --manifest or --chunks");
    if (!study.compares() || (output.plot.empty() && output.page.empty()))
      command.refuse("--scatter", "without a figure of several rows");
    if (!study.manifest.empty()) command.refuse("--each", "with --manifest");
    if (study.corpus.input.tokens) command.refuse("--format", "with --tokens");
  });
}

}  // namespace wordlaws
