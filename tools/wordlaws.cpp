#include "corpus_options.h"
#include "plot/draw.h"
#include "report/three_laws.h"

int main(int argc, char** argv) {
  using namespace wordlaws;
  Command command("wordlaws", "Measure Zipf's law, Heaps' law and long-range correlation in a text or a token stream.");
  command.example("wordlaws book.txt --plot laws.png");
  command.example("hybrid-gen | wordlaws --summary");
  CorpusOptions corpus;
  corpus.detect_tokens = true;
  LawOptions laws;
  OutputOptions output;
  add_token_input(command, corpus.input);
  add_corpus_options(command, corpus);
  add_range(command, "--zipf-fit", "Ranks to fit (default: 1 to the last word that occurs twice)", laws.zipf_fit);
  add_range(command, "--heaps-fit", "Numbers of tokens to fit (default: from 1000)", laws.heaps_fit);
  add_range(command, "--acf-fit", "Lags to fit and test (default: 1:100)", laws.acf.fit);
  add_count(command, "--max-lag", "Last lag (default: 1000, or a quarter of the intervals)", laws.acf.max_lag, 1);
  add_rare_words(command, laws.rare.fraction, laws.rare.seed);
  add_report_output(command, output);
  return command.run(argc, argv, [&] {
    if (corpus.input.tokens) command.refuse("--format", "with --tokens");
    check_plot_target(output.plot);
    publish_laws(corpus, laws, output);
  });
}
