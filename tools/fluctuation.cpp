#include "cli/corpus_options.h"
#include "report/fluctuation_report.h"

int main(int argc, char** argv) {
  using namespace wordlaws;
  enum Method { kOfTaylor, kOfEbeling, kOfDfa };
  static constexpr std::array<std::string_view, 3> kMethods{kTaylor.name, kEbeling.name, kDfa.name};
  Command command("fluctuation",
                  "Measure how fluctuations scale: Taylor's law or Ebeling-Neiman on words, DFA on numbers.");
  command.example("fluctuation book.txt --summary");
  command.example("tokenize book.txt | rareintervals | fluctuation --method dfa --plot -");
  CorpusOptions corpus;
  corpus.expected = Expected::kRatherTokens;
  OutputOptions output;
  Method method = kOfTaylor;
  std::uint64_t window = kTaylorWindow, order = 1;
  std::string column;
  Range fit;
  add_token_input(command, corpus.input);
  add_corpus_options(command, corpus);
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
                                                        {"--window", "--tokens", "--encoding"}}};
    for (const char* option : idle.at(method))
      command.refuse(option, "with --method " + std::string(kMethods.at(method)));
    for (const CorpusOption& option : corpus_options()) {
      if (method == kOfDfa) command.refuse("--" + option.name, "with --method dfa");
    }
    check_targets(output);
    if (method == kOfTaylor)
      return publish(scaling_report(kTaylor, measure_taylor(CorpusFiles(corpus).input(), window)), output);
    if (method == kOfEbeling) {
      const Corpus read = read_corpus(CorpusFiles(corpus).input(), Keep::kOrder);
      return publish(scaling_report(kEbeling, measure_ebeling(read, fit)), output);
    }
    publish(scaling_report(kDfa, measure_dfa(read_numbers({corpus.input.paths, column}), order, fit)), output);
  });
}
