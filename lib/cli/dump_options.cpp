#include "cli/dump_options.h"

namespace wordlaws {

void add_dump_options(Command& command, DumpOptions& dump) {
  static constexpr std::array<std::string_view, 3> kParts{"all", "train", "test"};
  command.option(
      "--eos", "N|none", "The symbol that ends a message (default: the format's)", [&dump](const std::string& text) {
        dump.eos = text == "none" ? std::nullopt : std::optional(static_cast<int>(parse_count(text, 0, 1 << 30)));
      });
  add_choice(command, "--weights", "The meanings' weights", kWeightings, dump.weighting);
  command.detail("With auto they are the format's.");
  add_count(command, "--dump", "Which dump of a log, from 1, or which step of a run (default: the last)", dump.dump, 1);
  command.detail("A run has the steps that --dump-every kept.");
  add_choice(command, "--split", "Which meanings", kParts, dump.part);
  add_text(command, "--accuracy", "FILE", "A .npy file of 1 and 0: which messages were understood", dump.accuracy);
}

}  // namespace wordlaws
