#include "cli/options.h"
#include "report/fluctuation_report.h"

int main(int argc, char** argv) {
  using namespace wordlaws;
  enum Method { kOfTaylor, kOfEbeling, kOfDfa };
  static constexpr std::array<std::string_view, 3> kMethods{kTaylor.name, kEbeling.name, kDfa.name};
  Command command("fluctuation",
                  "Measure how fluctuations scale: Taylor's law or Ebeling-Neiman on tokens, DFA on numbers.");
  command.example("tokenize book.txt | fluctuation --summary");
  command.example("tokenize book.txt | rareintervals | fluctuation --method dfa --plot -");
  InputOptions input;
  OutputOptions output;
  Method method = kOfTaylor;
  std::uint64_t window = 5620, order = 1;
  std::string column;
  Range fit;
  add_token_input(command, input);
  add_token_format(command, input);
  add_choice(command, "--method", "The law", kMethods, method);
  add_count(command, "--window", "taylor: tokens in a window", window, 1, 1 << 30);
  add_range(command, "--fit",
            "ebeling, dfa: the windows measured and fitted (default: 10 to a hundredth of the length)", fit);
  add_count(command, "--order", "dfa: order of the polynomial, up to 8", order, 1, 8);
  add_text(command, "--column", "NAME|N", "dfa: read this column of a TSV or CSV table", column);
  add_report_output(command, output);
  return command.run(argc, argv, [&] {
    const std::array<std::vector<const char*>, 3> idle{{{"--fit", "--order", "--column"},
                                                        {"--window", "--order", "--column"},
                                                        {"--window", "--tokens", "--encoding", "--format"}}};
    for (const char* option : idle.at(method))
      command.refuse(option, "with --method " + std::string(kMethods.at(method)));
    check_targets(output);
    if (method == kOfTaylor)
      return publish(scaling_report(kTaylor, measure_taylor(token_input(input), window)), output);
    if (method == kOfEbeling) {
      const Corpus corpus = read_corpus(token_input(input), Keep::kOrder);
      return publish(scaling_report(kEbeling, measure_ebeling(corpus, fit)), output);
    }
    publish(scaling_report(kDfa, measure_dfa(read_numbers({input.paths, column}), order, fit)), output);
  });
}
