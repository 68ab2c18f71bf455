#include "cli/options.h"
#include "report/tail_report.h"

int main(int argc, char** argv) {
  using namespace wordlaws;
  Command command("powerfit",
                  "Fit a power law to the tail of some numbers, or of a frequency list's counts, and test it.");
  command.example("tokenize book.txt | rankfreq | powerfit --bootstrap 1000");
  NumberOptions input;
  input.lists = NumberOptions::kIfPlain;
  TailOptions tail;
  OutputOptions output;
  add_number_input(command, input);
  add_counts_format(command, [&] { input.lists = NumberOptions::kAlways; });
  add_choice(command, "--kind", "Of the numbers", kTailKinds, tail.kind);
  command.detail("With auto, whole numbers are discrete.");
  command.option("--xmin", "X", "Where the tail begins (default: where the fit is closest)",
                 [&](const std::string& text) { tail.xmin = parse_real(text); });
  add_count(command, "--bootstrap", "Synthetic samples for the p-value", tail.bootstrap);
  command.detail("It is null without them. Its standard error is at most 0.5/√N.");
  add_seed(command, "of those samples", tail.seed);
  add_summary_output(command, output);
  return command.run(argc, argv, [&] {
    if (tail.bootstrap == 0) command.refuse("--seed", "without --bootstrap");
    if (!input.column.empty()) command.refuse("--format", "with --column");
    check_targets(output);
    prefer_summary(command, output);
    publish(tail_report(study_tail(read_numbers(input), tail)), output);
  });
}
