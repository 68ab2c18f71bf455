#include "cli/generator.h"

int main(int argc, char** argv) {
  wordlaws::Command command("pygen", "Print tokens of the Pitman-Yor process.");
  command.example("pygen -n 1e6 -a 0.68 -b 0.8 | rankfreq --summary");
  return run_generator(command, wordlaws::ProcessKind::kPitmanYor, argc, argv);
}
