#include "corpus_options.h"
#include "report/manifest.h"
#include "report/study.h"

namespace wordlaws {
namespace {

void add_law_options(Command& command, LawOptions& laws) {
  add_range(command, "--zipf-fit", "Ranks to fit (default: 1 to the last word that occurs twice)", laws.zipf_fit);
  add_range(command, "--heaps-fit", "Numbers of tokens to fit (default: from 1000)", laws.heaps_fit);
  add_range(command, "--acf-fit", "Lags to fit and test (default: 1:100)", laws.acf.fit);
  add_count(command, "--max-lag", "Last lag (default: 1000, or a quarter of the intervals)", laws.acf.max_lag, 1);
  add_rare_words(command, laws.rare.fraction, laws.rare.seed);
}

void add_study_options(Command& command, StudyOptions& study) {
  command.repeated_option("--null", "MODELS",
                          "Controls: shuffle, shuffle-within, shuffle-blocks:N, simon, pitman-yor, hybrid",
                          [&](const std::string& names) {
                            for (const std::string_view name : split(names, ',')) study.nulls.emplace_back(name);
                          });
  command.suggest({"shuffle", "shuffle-within", "simon", "pitman-yor", "hybrid"});
  add_count(command, "--replicates", "Of each control", study.replicates, 2, 1'000'000);
  command.flag("--each", "Print a row for each file", study.each);
  add_text(command, "--manifest", "FILE", "Print a row for each group of this table of path, group and encoding",
           study.manifest);
  add_count(command, "--chunks", "Print a row for every so many tokens", study.chunk, 1, std::uint64_t{1} << 48);
  command.flag("--scatter", "Draw a point for each row, not its curves (the default above 8 rows)", study.scatter);
  add_text(command, "--report", "FILE", "Also write a self-contained .html page", study.page);
  command.check([&] {
    if (!study.output.wants_fit() && study.page.empty())
      command.refuse("--max-lag", "on the table; --acf-fit chooses the lags that are tested");
    if (study.nulls.empty()) command.refuse("--replicates", "without --null");
    if (study.compares()) command.refuse("--null", "with --each, --manifest or --chunks");
    if (!study.compares() || (study.output.plot.empty() && study.page.empty()))
      command.refuse("--scatter", "without a figure of several rows");
    if (!study.manifest.empty()) command.refuse("--each", "with --manifest");
    if (study.corpus.input.tokens) command.refuse("--format", "with --tokens");
  });
}

}  // namespace
}  // namespace wordlaws

int main(int argc, char** argv) {
  using namespace wordlaws;
  Command command("wordlaws", "Measure Zipf's law, Heaps' law and long-range correlation in a text or a token stream.");
  command.example("wordlaws book.txt --null shuffle,hybrid --plot laws.png");
  command.example("wordlaws --each --first 1e5 books/ --report books.html");
  StudyOptions study;
  study.corpus.detect_tokens = true;
  study.command_line.assign(argv, argv + argc);
  study.command_line[0] = "wordlaws";
  std::string list;
  add_token_input(command, study.corpus.input);
  add_text(command, "--files-from", "FILE", "Read the files that this one lists, one a line", list);
  add_corpus_options(command, study.corpus);
  add_law_options(command, study.laws);
  add_study_options(command, study);
  add_report_output(command, study.output);
  return command.run(argc, argv, [&] {
    std::vector<std::string>& paths = study.corpus.input.paths;
    if ((paths != std::vector<std::string>{"-"} ? 1 : 0) + (list.empty() ? 0 : 1) + (study.manifest.empty() ? 0 : 1) >
        1) {
      throw UsageError("name the files in one way: as arguments, with --files-from or with --manifest");
    }
    if (!list.empty()) paths = read_path_list(list);
    if (!run_study(study)) command.fail_at_exit();
  });
}
