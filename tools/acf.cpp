#include "cli/options.h"
#include "report/correlation_report.h"

int main(int argc, char** argv) {
  using namespace wordlaws;
  Command command("acf", "Print the autocorrelation of a series of numbers, and test it for long-range correlation.");
  command.example("tokenize book.txt | rareintervals | acf --plot -");
  NumberOptions input;
  OutputOptions output;
  AcfOptions options;
  add_number_input(command, input);
  add_count(command, "--max-lag", "Last lag (default: 1000, or a quarter of a short series)", options.max_lag, 1);
  add_fit(command, "Lags to fit and test (default: 1:100)", options.fit, output);
  command.detail("In a shorter series they end by default at a quarter of it, whatever --max-lag is.");
  add_report_output(command, output);
  return command.run(argc, argv, [&] {
    check_targets(output);
    const Depth depth = output.summary ? Depth::kChecks : Depth::kStatistics;
    publish(correlation_report(read_numbers(input), options, depth), output);
  });
}
