#include "cli/corpus_options.h"

#include <algorithm>
#include <filesystem>

namespace wordlaws {

void add_corpus_options(Command& command, CorpusOptions& corpus) {
  for (const CorpusOption& option : corpus_options()) {
    if (option.name == "documents" && !corpus.marks_documents) continue;
    command.add({.names = "--" + option.name,
                 .metavar = option.metavar,
                 .help = option.help,
                 .parse = [&](const std::string& value) { option.parse(corpus, value); },
                 .details = option.details,
                 .words = option.words,
                 .repeats = option.repeats});
  }
  command.check([&] {
    const auto& paths = corpus.input.paths;
    const auto is_directory = [](const std::string& path) { return std::filesystem::is_directory(path); };
    if (!command.given("--manifest") && !command.given("--files-from") &&
        std::none_of(paths.begin(), paths.end(), is_directory))
      command.refuse("--include", "without a directory");
    if (corpus.input.tokens) command.refuse("--format", "with --tokens");
    corpus.check();
  });
}

}  // namespace wordlaws
