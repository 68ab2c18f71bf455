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
  command.example("wordlaws stories.jsonl --by source --measures all --compare --report compare.html");
  StudyOptions study;
  study.corpus.expected = Expected::kEither;
  study.corpus.input.takes_counts = true;
  study.corpus.marks_documents = true;
  OutputOptions output;
  FigureOptions figure;
  std::string list;
  add_token_input(command, study.corpus.input);
  add_text(command, "--files-from", "FILE", "Read the files that this one lists, one a line", list);
  add_corpus_options(command, study.corpus);
  add_study_options(command, study, output, figure);
  add_report_output(command, output);
  return command.run(argc, argv, [&] {
    std::vector<std::string>& paths = study.corpus.input.paths;
    const std::array ways{paths != std::vector<std::string>{"-"}, !list.empty(), !study.manifest.empty()};
    if (std::count(ways.begin(), ways.end(), true) > 1)
      throw UsageError("name the files in one way: as arguments, with --files-from or with --manifest");
    if (!list.empty()) paths = read_path_list(list);
    check_targets(output);
    PageOptions page{output.title, {argv, argv + argc}};
    page.command_line[0] = "wordlaws";
    const bool has_rows = study.has_rows(), has_page = !output.page.empty();
    if (output.summary || (has_page && !has_rows)) study.laws.depth = Depth::kChecks;
    study.lists_words = has_page;
    study.has_errors = study.has_errors || (study.tests_differences && (output.wants_fit() || has_page));
    Study found = study_texts(std::move(study));
    for (const std::string& fault : found.faults) note(fault);
    if (!found.faults.empty()) command.fail_at_exit();
    if (found.texts.empty()) return;
    if (!output.summary && !has_rows) found.texts[0].measured.summary.tell_notes();
    if (!output.summary && has_rows && found.has_gaps()) note("some statistics are NA; --summary gives the reasons");
    publish(study_report(std::move(found), has_rows, figure, page), output);
  });
}
