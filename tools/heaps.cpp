#include "cli/options.h"
#include "report/frequency_report.h"

int main(int argc, char** argv) {
  using namespace wordlaws;
  Command command("heaps", "Count the types as tokens go by, and fit Heaps' law. Memory grows with the vocabulary.");
  command.example("tokenize book.txt | heaps --summary");
  InputOptions input;
  OutputOptions output;
  LawOptions laws;
  add_token_input(command, input);
  add_token_format(command, input);
  add_fit(command, "Numbers of tokens to fit (default: from 1000, or a tenth of a short text)", laws.heaps_fit, output);
  add_report_output(command, output);
  return command.run(argc, argv, [&] {
    check_targets(output);
    publish(heaps_report(read_corpus(token_input(input), Keep::kCounts), laws), output);
  });
}
