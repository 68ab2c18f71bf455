#include "cli/generator.h"

int main(int argc, char** argv) {
  wordlaws::Command command("simon-gen",
                            "Print tokens of Simon's process: a new word, or a copy of a random earlier token.");
  command.example("simon-gen -n 1e6 --alpha 0.1 | wordlaws --plot simon.png");
  return run_generator(command, wordlaws::ProcessKind::kSimon, argc, argv);
}
