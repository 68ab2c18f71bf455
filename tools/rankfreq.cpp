#include "cli/options.h"
#include "corpus/count_table.h"
#include "report/frequency_report.h"

int main(int argc, char** argv) {
  using namespace wordlaws;
  Command command("rankfreq", "Rank tokens by count, and fit Zipf's law. Memory grows with the vocabulary.");
  command.example("tokenize book.txt | rankfreq --min-count 5");
  InputOptions input;
  input.takes_counts = true;
  OutputOptions output;
  LawOptions laws;
  std::uint64_t min_count = 1;
  add_token_input(command, input);
  add_token_format(command, input);
  add_count(command, "--min-count", "Leave rarer words out of the table", min_count, 1);
  command.detail("Above 1, the table has a fourth column, min_count, and cannot be merged.");
  bool spectrum = false, merge = false;
  command.flag("--spectrum", "Print how many types have each count", spectrum);
  command.detail("That table, count and types, and its figure take the place of the ranks'.");
  command.flag("--merge", "The files are tables that rankfreq wrote; add them up", merge);
  command.detail("They must be whole, and may be in any format. The result is that of all their tokens.");
  add_fit(command, "Ranks to fit (default: 1 to the last word that occurs twice)", laws.zipf_fit, output);
  add_report_output(command, output);
  return command.run(argc, argv, [&] {
    if (!output.wants_table()) command.refuse("--min-count", "when no table is printed");
    if (spectrum) command.refuse("--min-count", "with --spectrum");
    if (spectrum && !output.summary) command.refuse("--fit", "on the spectrum");
    for (const char* option : {"--tokens", "--encoding", "--format"}) {
      if (merge) command.refuse(option, "with --merge");
    }
    check_targets(output);
    Corpus corpus = merge ? merge_count_tables(input.paths) : read_corpus(token_input(input), Keep::kCounts);
    if (spectrum) {
      publish(spectrum_report(std::move(corpus), laws), output);
    } else {
      publish(zipf_report(std::move(corpus), laws, min_count), output);
    }
  });
}
