#include "cli/options.h"
#include "plot/draw.h"
#include "report/tail_report.h"

int main(int argc, char** argv) {
  using namespace wordlaws;
  Command command("powerfit",
                  "Fit a power law to the tail of some numbers, or of a rankfreq table's counts, and test it.");
  command.example("tokenize book.txt | rankfreq | powerfit --bootstrap 1000");
  NumberOptions input;
  input.accept_counts = true;
  TailOptions tail;
  OutputOptions output;
  add_number_input(command, input);
  add_choice(command, "--kind", "Of the numbers", kTailKinds, tail.kind);
  command.option("--xmin", "X", "Where the tail begins (default: where the fit is closest)",
                 [&](const std::string& text) { tail.xmin = parse_real(text); });
  add_count(command, "--bootstrap", "Synthetic samples for the p-value", tail.bootstrap);
  add_seed(command, "of those samples", tail.seed);
  add_report_output(command, output);
  return command.run(argc, argv, [&] {
    if (tail.bootstrap == 0) command.refuse("--seed", "without --bootstrap");
    check_plot_target(output.plot);
    prefer_summary(command, output);
    publish(tail_report(read_numbers(input), tail), output);
  });
}
