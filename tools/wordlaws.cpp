#include "cli/corpus_options.h"
#include "cli/study_options.h"
#include "core/context.h"
#include "corpus/manifest.h"
#include "report/study_report.h"

int main(int argc, char** argv) {
  using namespace wordlaws;
  Command command("wordlaws", "Measure Zipf's law, Heaps' law and long-range correlation in a text or a token stream.");
  command.example("wordlaws book.txt --null shuffle,hybrid --plot laws.png");
  command.example("wordlaws --each --first 1e5 books/ --report books.html");
  StudyOptions study;
  study.corpus.expected = Expected::kEither;
  study.corpus.input.takes_counts = true;
  study.corpus.marks_documents = true;
  OutputOptions output;
  bool scatter = false;
  std::string list;
  add_token_input(command, study.corpus.input);
  add_text(command, "--files-from", "FILE", "Read the files that this one lists, one a line", list);
  add_corpus_options(command, study.corpus);
  add_study_options(command, study, output, scatter);
  add_report_output(command, output);
  return command.run(argc, argv, [&] {
    std::vector<std::string>& paths = study.corpus.input.paths;
    const std::array ways{paths != std::vector<std::string>{"-"}, !list.empty(), !study.manifest.empty()};
    if (std::count(ways.begin(), ways.end(), true) > 1)
      throw UsageError("name the files in one way: as arguments, with --files-from or with --manifest");
    if (!list.empty()) paths = read_path_list(list);
    check_targets(output);
    std::vector<std::string> command_line(argv, argv + argc);
    command_line[0] = "wordlaws";
    if (output.summary || (!output.page.empty() && !study.compares())) study.laws.depth = Depth::kChecks;
    study.lists_words = !output.page.empty();
    if (!study.compares()) {
      TextStudy text = study_text(study);
      if (!output.summary) text.measured.summary.tell_notes();
      return publish(text_report(std::move(text), command_line), output);
    }
    Comparison texts = compare_texts(std::move(study));
    for (const std::string& fault : texts.faults) note(fault);
    if (!texts.faults.empty()) command.fail_at_exit();
    if (texts.has_gaps() && !output.summary) note("some statistics are NA; --summary gives the reasons");
    if (!texts.rows.empty()) publish(comparison_report(std::move(texts), scatter, command_line), output);
  });
}
