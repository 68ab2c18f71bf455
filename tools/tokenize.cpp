#include "cli/console.h"
#include "cli/corpus_options.h"
#include "text/corpus_files.h"

int main(int argc, char** argv) {
  using namespace wordlaws;
  Command command("tokenize", "Print the words of a text in lower case, one a line.");
  command.example("tokenize book.txt | rankfreq | head");
  CorpusOptions options;
  add_text_input(command, options.input);
  add_corpus_options(command, options);
  return command.run(argc, argv, [&] { write_tokens(options, write_stdout); });
}
