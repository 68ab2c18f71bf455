#include "cli/study_options.h"
#include "core/context.h"
#include "report/study_report.h"

int main(int argc, char** argv) {
  using namespace wordlaws;
  Command command("wordlaws", "Measure Zipf's law, Heaps' law and long-range correlation in a text or a token stream.");
  command.example("wordlaws book.txt --null shuffle,hybrid --plot laws.png");
  command.example("wordlaws --each --first 1e5 books/ --report books.html");
  command.example("wordlaws stories.jsonl --by source --measures all --compare --report compare.html");
  StudyRequest request(command);
  return command.run(argc, argv, [&] {
    const OutputOptions& output = request.output;
    check_targets(output);
    PageOptions page{output.title, {argv, argv + argc}};
    page.command_line[0] = "wordlaws";
    const bool has_rows = request.study.has_rows();
    Study found = request.run();
    for (const std::string& fault : found.faults) note(fault);
    if (!found.faults.empty()) command.fail_at_exit();
    if (found.texts.empty()) return;
    if (!output.summary && !has_rows) found.texts[0].measured.summary.tell_notes();
    if (!output.summary && has_rows && found.has_gaps()) note("some statistics are NA; --summary gives the reasons");
    publish(study_report(std::move(found), has_rows, request.figure, page), output);
  });
}
