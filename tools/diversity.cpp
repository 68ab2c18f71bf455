#include "cli/corpus_options.h"
#include "cli/study_options.h"
#include "report/diversity_report.h"

int main(int argc, char** argv) {
  using namespace wordlaws;
  Command command("diversity", "Measure the lexical diversity and the entropy of a text or a token stream.");
  command.example("diversity essay.txt");
  command.example("tokenize book.txt | diversity --vocabulary-at 5e4 --summary");
  CorpusOptions corpus;
  corpus.expected = Expected::kEither;
  corpus.input.takes_counts = true;
  LawOptions laws;
  OutputOptions output;
  add_token_input(command, corpus.input);
  add_corpus_options(command, corpus);
  add_vocabulary_length(command, laws);
  add_summary(command, output);
  add_table_format(command, output);
  return command.run(argc, argv, [&] {
    const Report report = diversity_report(read_corpus(CorpusFiles(corpus).input(), Keep::kOrder), laws);
    if (!output.summary) report.summary().tell_notes();
    publish(report, output);
  });
}
