#include "cli/generator.h"

int main(int argc, char** argv) {
  wordlaws::Command command("hybrid-gen",
                            "Print tokens of Tanaka-Ishii's hybrid: Pitman-Yor's new words, Simon's copies.");
  command.example("hybrid-gen -n 1e6 -a 0.68 -b 0.8 | heaps --summary");
  return run_generator(command, wordlaws::ProcessKind::kHybrid, argc, argv);
}
