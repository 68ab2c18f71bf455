#include "cli/tail_options.h"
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
  add_tail_options(command, tail);
  add_summary_output(command, output);
  return command.run(argc, argv, [&] {
    if (!input.column.empty()) command.refuse("--format", "with --column");
    check_targets(output);
    prefer_summary(command, output);
    publish(tail_report(study_tail(read_numbers(input), tail)), output);
  });
}
