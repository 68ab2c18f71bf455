#include "cli/options.h"
#include "plot/draw.h"
#include "report/frequency_report.h"

int main(int argc, char** argv) {
  using namespace wordlaws;
  Command command("heaps", "Count the types as tokens go by, and fit Heaps' law. Memory grows with the vocabulary.");
  command.example("tokenize book.txt | heaps --summary");
  InputOptions input;
  OutputOptions output;
  Range fit;
  add_token_input(command, input);
  add_fit(command, "Numbers of tokens to fit (default: from 1000, or a tenth of a short text)", fit, output);
  add_report_output(command, output);
  return command.run(argc, argv, [&] {
    check_plot_target(output.plot);
    const CountedText text(token_input(input), Census::kCounts);
    publish(heaps_report(text, fit), output);
  });
}
