#include "cli/options.h"
#include "report/interval_report.h"

int main(int argc, char** argv) {
  using namespace wordlaws;
  Command command("rareintervals",
                  "Print the distances between successive rare tokens. Takes 4 bytes of memory a token.");
  command.example("tokenize book.txt | rareintervals | acf --summary");
  InputOptions input;
  OutputOptions output;
  RareOptions rare;
  add_token_input(command, input);
  add_token_format(command, input);
  add_rare_words(command, rare.fraction, rare.seed);
  add_summary(command, output);
  add_plot(command, output);
  return command.run(argc, argv, [&] {
    check_targets(output);
    publish(interval_report(read_corpus(token_input(input), Keep::kOrderInMemory), rare), output);
  });
}
