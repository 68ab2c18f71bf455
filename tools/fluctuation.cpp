#include "cli/options.h"
#include "plot/draw.h"
#include "report/fluctuation_report.h"

int main(int argc, char** argv) {
  using namespace wordlaws;
  enum Method { kTaylor, kEbeling, kDfa };
  static constexpr std::array<std::string_view, 3> kMethods{"taylor", "ebeling", "dfa"};
  Command command("fluctuation",
                  "Measure how fluctuations scale: Taylor's law or Ebeling-Neiman on tokens, DFA on numbers.");
  command.example("tokenize book.txt | fluctuation --summary");
  command.example("tokenize book.txt | rareintervals | fluctuation --method dfa --plot -");
  InputOptions input;
  OutputOptions output;
  Method method = kTaylor;
  std::uint64_t window = 5620, order = 1;
  std::string column;
  Range fit;
  add_token_input(command, input);
  add_choice(command, "--method", "Which", kMethods, method);
  add_count(command, "--window", "taylor: tokens in a window", window, 1, 1 << 30);
  add_range(command, "--fit", "ebeling, dfa: the windows (default: 10 to a hundredth of the length)", fit);
  add_count(command, "--order", "dfa: order of the polynomial", order, 1, 8);
  add_text(command, "--column", "NAME|N", "dfa: read this column of a TSV or CSV table", column);
  add_report_output(command, output);
  return command.run(argc, argv, [&] {
    const std::array<std::vector<const char*>, 3> idle{{{"--fit", "--order", "--column"},
                                                        {"--window", "--order", "--column"},
                                                        {"--window", "--tokens", "--encoding"}}};
    for (const char* option : idle.at(method))
      command.refuse(option, "with --method " + std::string(kMethods.at(method)));
    check_plot_target(output.plot);
    publish(method == kTaylor    ? taylor_report(token_input(input), window)
            : method == kEbeling ? ebeling_report(token_input(input), fit)
                                 : dfa_report(read_numbers({input.paths, column}), order, fit),
            output);
  });
}
