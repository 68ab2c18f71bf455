#include "cli/options.h"
#include "plot/draw.h"
#include "report/frequency_report.h"

int main(int argc, char** argv) {
  using namespace wordlaws;
  Command command("rankfreq", "Rank tokens by count, and fit Zipf's law. Memory grows with the vocabulary.");
  command.example("tokenize book.txt | rankfreq --min-count 5");
  InputOptions input;
  OutputOptions output;
  Range fit;
  std::uint64_t min_count = 1;
  add_token_input(command, input);
  add_count(command, "--min-count", "Leave rarer words out of the table", min_count, 1);
  bool spectrum = false, merge = false;
  command.flag("--spectrum", "Print how many types have each count", spectrum);
  command.flag("--merge", "The files are tables that rankfreq wrote; add them up", merge);
  add_fit(command, "Ranks to fit (default: 1 to the last word that occurs twice)", fit, output);
  add_report_output(command, output);
  return command.run(argc, argv, [&] {
    if (!output.wants_table()) command.refuse("--min-count", "when no table is printed");
    if (spectrum) command.refuse("--min-count", "with --spectrum");
    if (spectrum && !output.summary) command.refuse("--fit", "on the spectrum");
    for (const char* option : {"--tokens", "--encoding"}) {
      if (merge) command.refuse(option, "with --merge");
    }
    check_plot_target(output.plot);
    const CountedText text = merge ? CountedText(input.paths) : CountedText(token_input(input), Census::kCounts);
    publish(spectrum ? spectrum_report(text, fit) : zipf_report(text, fit, min_count), output);
  });
}
