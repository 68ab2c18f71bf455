#include "cli/options.h"
#include "report/prior_report.h"

int main(int argc, char** argv) {
  using namespace wordlaws;
  Command command("msgprior", "Print the distribution over message lengths that a game's objective assumes.");
  command.example("msgprior --prior uniform --prior monkey --prior penalty:0.5 --plot priors.png");
  std::uint64_t alphabet = 40, max_length = 30;
  FinalEos final_eos = FinalEos::kForced;
  std::vector<std::string> priors;
  OutputOptions output;
  add_count(command, "--alphabet", "Symbols, counting EOS", alphabet, 2, 1 << 30);
  add_count(command, "--max-length", "Longest message, counting EOS", max_length, 1, 1'000'000);
  add_choice(command, "--final-eos", "Whether the last position must be EOS", kFinalEos, final_eos);
  command.repeated_option(
      "--prior", "PRIOR",
      "A prior: uniform, monkey, intermediate:ETA, penalty:ALPHA or gamma:K,LAMBDA (default: uniform)",
      [&](const std::string& name) { priors.push_back(name); });
  add_report_output(command, output);
  return command.run(argc, argv, [&] {
    check_targets(output);
    if (priors.empty()) priors.emplace_back("uniform");
    publish(prior_report(priors, {static_cast<int>(alphabet), static_cast<int>(max_length), final_eos}), output);
  });
}
