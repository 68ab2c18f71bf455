// Harris's articulation scheme: a word ends where the next symbol suddenly becomes harder to predict.
#pragma once

#include "language/language.h"

namespace wordlaws {

class Segmenter {
 public:
  static constexpr std::size_t kLongestContext = 16;

  // The branching entropy h(s) is that of the symbol after s, wherever s stands within a message.
  Segmenter(const Language& language, double threshold);

  // Cuts after every s a, with s not empty, for which h(s a) − h(s) is over the threshold, in bits.
  std::vector<std::span<const int>> segments(std::span<const int> symbols) const;

 private:
  // It belongs to a trie of the messages' substrings. A node's children lie together, in order of their symbols.
  struct Node {
    int symbol;
    std::uint32_t first_child = 0, children = 0;
    bool cuts = false;
  };
  struct Suffix;
  // `suffixes` are what follows the node's string wherever it stands. Returns its branching entropy.
  double expand(std::size_t node, std::span<Suffix> suffixes);

  double threshold_;
  std::vector<Node> nodes_{{0}};
};

// Returns the language whose symbols are the segments, such as <1-2>. With a seed, each message has as many bounds, but
// at random places.
Language in_segments(const Language& language, double threshold, std::optional<std::uint64_t> seed);

}  // namespace wordlaws
