#include "cli/console.h"
#include "cli/options.h"
#include "runs/play.h"

int main(int argc, char** argv) {
  using namespace wordlaws;
  Command command("ecgame-play", "Let the trained agents of a run play, and print their language.");
  command.example("ecgame-play run --meanings new.tsv");
  command.example("ecgame-play runs/seed-1 --receiver runs/seed-2 | msgstats");
  std::vector<std::string> paths;
  PlayOptions play;
  OutputOptions output;
  command.files("The directory of a run of ecgame-train", paths);
  add_text(command, "--receiver", "RUN", "Let this run's receiver listen", play.receiver);
  add_text(command, "--meanings", "FILE", "Play these meanings, in place of the run's", play.meanings);
  command.detail("It is a table as for --space file:, or for a run on vectors a file as for --space vectors:.");
  add_text(command, "--messages", "FILE", "Let the receiver hear these, in place of the sender's", play.messages);
  command.detail("It is anything that msgdump reads, with or without meanings.");
  add_table_format(command, output);
  return command.run(argc, argv, [&] {
    if (paths.size() != 1 || paths[0] == "-") throw UsageError("name one run's directory");
    play.run = paths[0];
    const Language language = play_run(play);
    write_table(language_table(language), output.format, write_stdout);
  });
}
