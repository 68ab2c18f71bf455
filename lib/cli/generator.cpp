#include "cli/generator.h"

#include "cli/console.h"
#include "cli/options.h"
#include "processes/printing.h"

namespace wordlaws {

void add_process_options(Command& command, ProcessOptions& options, std::uint64_t& length) {
  add_count(command, "-n", "Number of tokens; each takes 4 bytes of memory", length, 1);
  if (options.kind == ProcessKind::kSimon) {
    add_real(command, "--alpha", "Probability of a new word, from 0 to 1", options.alpha);
  } else {
    add_real(command, "-a", "Discount, at least 0 and below 1", options.a);
    add_real(command, "-b", "Strength, above -a", options.b);
  }
  add_seed(command, "of the random numbers", options.seed);
}

int run_generator(Command& command, ProcessKind kind, int argc, char** argv) {
  ProcessOptions options{kind};
  std::uint64_t length = 1'000'000;
  add_process_options(command, options, length);
  return command.run(argc, argv, [&] { write_process(options, length, write_stdout); });
}

}  // namespace wordlaws
