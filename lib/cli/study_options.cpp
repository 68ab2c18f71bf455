#include "cli/study_options.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "cli/corpus_options.h"
#include "corpus/manifest.h"
#include "laws/differences.h"
#include "laws/measures.h"

namespace wordlaws {
namespace {

void add_law_options(Command& command, LawOptions& laws) {
  add_range(command, "--zipf-fit", "Ranks to fit (default: 1 to the last word that occurs twice)", laws.zipf_fit);
  add_range(command, "--heaps-fit", "Numbers of tokens to fit (default: from 1000)", laws.heaps_fit);
  add_range(command, "--acf-fit", "Lags to fit and test (default: 1:100)", laws.acf.fit);
  add_count(command, "--max-lag", "Last lag (default: 1000, or a quarter of the intervals)", laws.acf.max_lag, 1);
  add_rare_words(command, laws.rare.fraction, laws.rare.seed);
}

void add_measure_options(Command& command, StudyOptions& study) {
  std::vector<std::string_view> keys;
  for (const Measure& measure : measures()) keys.push_back(measure.statistic.key);
  command.option("--measures", "LIST|all", fmt::format("More columns: {}", fmt::join(keys, ", ")),
                 [&](const std::string& list) { study.laws.measures = parse_measures(list); });
  keys.emplace_back("all");
  command.suggest(keys);
  add_vocabulary_length(command, study.laws);
  command.flag("--errors", "Add each statistic's standard error", study.has_errors);
  command.check([&] {
    const auto& chosen = study.laws.measures;
    if (!std::ranges::contains(chosen, parse_measures("vocabulary")[0]))
      command.refuse("--vocabulary-at", "unless --measures has vocabulary");
  });
}

void add_control_options(Command& command, StudyOptions& study) {
  command.repeated_option("--null", "MODELS", fmt::format("Controls: {}", fmt::join(NullModel::kNames, ", ")),
                          [&](const std::string& names) {
                            for (const std::string_view name : split(names, ',')) study.nulls.emplace_back(name);
                          });
  command.detail(
      "They are listed with commas. shuffle-within shuffles each document, shuffle-documents their order, and "
      "shuffle-blocks the order of blocks of N "
      "tokens. The processes have the text's length, and parameters fitted to it.");
  command.suggest({"shuffle", "shuffle-within", "shuffle-documents", "simon", "pitman-yor", "hybrid"});
  add_count(command, "--replicates", "Of each control", study.replicates, 2, 1'000'000);
  command.check([&] {
    if (study.nulls.empty()) command.refuse("--replicates", "without --null");
  });
}

void add_row_options(Command& command, StudyOptions& study) {
  command.flag("--each", "Print a row for each file, or each document within one", study.each);
  command.detail("That includes the files of a directory. A document with no tokens has no row.");
  add_text(command, "--by", "FIELD", "Print a row for each value of a record's or a manifest's field", study.by);
  command.detail(
      "The arrays of a JSON object have their key as the field key. With --each, it labels the records' rows.");
  add_text(command, "--manifest", "FILE", "Print a row for each group of this table of path, group and encoding",
           study.manifest);
  command.detail(
      "It is TSV or CSV, and needs only the first of those columns. A path is a file or a directory, relative to the "
      "table. Other columns are carried through; where a group's rows differ, their values are joined by semicolons.");
  add_count(command, "--chunks", "Print a row for every so many tokens", study.chunk, 1, std::uint64_t{1} << 48);
  command.flag("--compare", "Test the differences between each pair of rows", study.tests_differences);
  command.detail(fmt::format("It takes up to {} rows.", kMostCompared));
  add_count(command, "--reassignments", "For each of those tests", study.reassignments, 1, 1'000'000);
  command.check([&] {
    if (!study.manifest.empty()) command.refuse("--each", "with --manifest");
    if (study.manifest.empty() && study.chunk > 0) command.refuse("--by", "with --chunks, but for a manifest's field");
    if (!study.has_rows()) command.refuse("--compare", "without --by, --each, --manifest or --chunks");
    if (!study.tests_differences) command.refuse("--reassignments", "without --compare");
  });
}

void add_figure_options(Command& command, FigureOptions& figure) {
  static constexpr std::array<std::string_view, 4> kNames{"auto", "overlay", "rows", "scatter"};
  add_choice(command, "--layout", "Of the figure of several rows", kNames, figure.layout);
  command.detail(fmt::format(
      "Their curves are overlaid, or each has a row of panels, or each is a point. With auto, more than 8 are points. "
      "Curves are drawn of up to {}.",
      kMostCurves));
  command.add({.names = "--scatter",
               .metavar = "",
               .help = "The same as --layout scatter",
               .parse = [&](const std::string& /*value*/) { figure.layout = Arrangement::kScatter; }});
  add_text(command, "--colour-by", "COLUMN", "Colour the rows by this column of the manifest, or group, format or file",
           figure.colour_by);
}

}  // namespace

void add_vocabulary_length(Command& command, LawOptions& laws) {
  add_count(command, "--vocabulary-at", "Tokens among which the measure vocabulary counts types", laws.vocabulary_at,
            1);
}

StudyRequest::StudyRequest(Command& command) {
  study.corpus.expected = Expected::kEither;
  study.corpus.input.takes_counts = true;
  study.corpus.marks_documents = true;
  add_token_input(command, study.corpus.input);
  add_text(command, "--files-from", "FILE", "Read the files that this one lists, one a line", list);
  add_corpus_options(command, study.corpus);
  add_law_options(command, study.laws);
  add_measure_options(command, study);
  add_control_options(command, study);
  add_row_options(command, study);
  add_figure_options(command, figure);
  add_text(command, "--report", "FILE", "Also write a self-contained .html page", output.page);
  command.detail(
      "It has the findings, the figures, the tables, each statistic's meaning, and the command that remakes it. "
      "--title names it.");
  command.check([&] {
    if (!output.wants_fit() && output.page.empty())
      command.refuse("--max-lag", "on the table; --acf-fit chooses the lags that are tested");
    for (const char* option : {"--layout", "--scatter", "--colour-by"}) {
      if (!study.has_rows() || (output.plot.empty() && output.page.empty()))
        command.refuse(option, "without a figure of several rows");
    }
  });
  add_report_output(command, output);
}

Study StudyRequest::run() const {
  StudyOptions settled = study;
  std::vector<std::string>& paths = settled.corpus.input.paths;
  const std::array ways{paths != std::vector<std::string>{"-"}, !list.empty(), !study.manifest.empty()};
  if (std::count(ways.begin(), ways.end(), true) > 1)
    throw UsageError("name the files in one way: as arguments, with --files-from or with --manifest");
  if (!list.empty()) paths = read_path_list(list);
  const bool has_page = !output.page.empty();
  if (output.summary || (has_page && !study.has_rows())) settled.laws.depth = Depth::kChecks;
  settled.lists_words = has_page;
  settled.has_errors = study.has_errors || (study.tests_differences && (output.wants_fit() || has_page));
  return study_texts(std::move(settled));
}

}  // namespace wordlaws
