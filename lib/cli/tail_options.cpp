#include "cli/tail_options.h"

namespace wordlaws {

void add_tail_options(Command& command, TailOptions& tail) {
  add_choice(command, "--kind", "Of the numbers", kTailKinds, tail.kind);
  command.detail("With auto, whole numbers are discrete.");
  command.option("--xmin", "X", "Where the tail begins (default: where the fit is closest)",
                 [&](const std::string& text) { tail.xmin = parse_real(text); });
  add_count(command, "--bootstrap", "Synthetic samples for the p-value", tail.bootstrap);
  command.detail("It is null without them. Its standard error is at most 0.5/√N.");
  add_seed(command, "of those samples", tail.seed);
  command.check([&] {
    if (tail.bootstrap == 0) command.refuse("--seed", "without --bootstrap");
  });
}

}  // namespace wordlaws
