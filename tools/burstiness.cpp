#include "cli/corpus_options.h"
#include "report/diversity_report.h"

int main(int argc, char** argv) {
  using namespace wordlaws;
  Command command("burstiness", "Measure how unevenly each word of a text or a token stream is spread.");
  command.example("burstiness book.txt | sort -k 2,2gr | head");
  command.example("burstiness articles.jsonl --min-count 100 --plot bursts.png");
  CorpusOptions corpus;
  corpus.expected = Expected::kEither;
  corpus.marks_documents = true;
  OutputOptions output;
  std::uint64_t min_count = 10;
  add_token_input(command, corpus.input);
  add_corpus_options(command, corpus);
  add_count(command, "--min-count", "Leave out rarer words", min_count, 3);
  add_report_output(command, output);
  return command.run(argc, argv, [&] {
    check_targets(output);
    publish(burstiness_report(read_corpus(CorpusFiles(corpus).input(), Keep::kOrder), min_count), output);
  });
}
