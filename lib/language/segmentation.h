// Harris's articulation scheme: a word ends where the next symbol suddenly becomes harder to predict.
#pragma once

#include <unordered_map>

#include "language/language.h"

namespace wordlaws {

class Segmenter {
 public:
  static constexpr std::size_t kLongestContext = 16;

  // The branching entropy h(s) is that of the symbol after s, wherever s stands within a message.
  explicit Segmenter(const Language& language);

  // Cuts after every s a, with s not empty, for which h(s a) − h(s) is over `threshold` bits.
  std::vector<std::span<const int>> segments(std::span<const int> symbols, double threshold) const;

 private:
  // A trie of the messages' substrings, by a node's number above a symbol. Node 0 is the empty one.
  std::unordered_map<std::uint64_t, std::uint32_t> children_;
  std::vector<double> entropies_;
};

}  // namespace wordlaws
