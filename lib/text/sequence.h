// The options that look at several tokens at once.
#pragma once

#include <memory>

#include "text/options.h"

namespace wordlaws {

// Drops repeated passages, joins n-grams and stops after the first tokens, in that order. It remembers from one file to
// the next, since they are one sequence. Dropping repeats takes up to 32 bytes a token.
class Sequencer {
 public:
  explicit Sequencer(const CorpusOptions& options);
  ~Sequencer();

  // Returns whether no more tokens are wanted, so that later files need not be opened.
  bool is_done() const;
  OpenFile apply(OpenFile file);

 private:
  struct State;
  const CorpusOptions& options_;
  std::unique_ptr<State> state_;
};

}  // namespace wordlaws
