// ICU's dictionary of Chinese and Japanese words, arranged for quicker search.
#pragma once

#include <cstdint>
#include <vector>

namespace wordlaws {

// It holds the words that begin with one character, as a trie whose edges lie in one hash table.
class WordsFrom {
 public:
  static constexpr std::uint16_t kNoWord = 0xFFFF;
  static constexpr std::size_t kLongestWord = 20;

  struct Node {
    std::uint32_t edge = 0;        // It names the parent and the character, and is 0 in a vacant place.
    std::uint16_t cost = kNoWord;  // If a word ends here, this is its scaled negative log probability.
    std::uint16_t next = 0;        // It has the bit_of each character that may follow.
  };

  // Any thread may ask. A character's words are read from ICU when it first comes up, so a short text pays for few.
  static const WordsFrom& of(char16_t first);

  explicit WordsFrom(char16_t first);

  const Node& root() const { return nodes_.back(); }
  // Returns null if no word goes on with this character.
  const Node* follow(const Node& node, char16_t character) const {
    if ((node.next & bit_of(character)) == 0) return nullptr;
    const Node& found = nodes_[place_of(edge_from(node, character))];
    return found.edge != 0 ? &found : nullptr;
  }

 private:
  static std::uint16_t bit_of(char16_t character) { return static_cast<std::uint16_t>(1U << (character % 16)); }
  std::uint32_t edge_from(const Node& node, char16_t character) const {
    return static_cast<std::uint32_t>(&node - nodes_.data()) << 16 | character;
  }
  // Returns where an edge's node is, or the vacant place where it would go.
  std::size_t place_of(std::uint32_t edge) const {
    std::size_t place = (edge * 0x9E37'79B1U >> 16) & mask_;
    while (nodes_[place].edge != edge && nodes_[place].edge != 0) place = (place + 1) & mask_;
    return place;
  }

  std::vector<Node> nodes_;  // The root follows the hash table.
  std::size_t mask_ = 0;
};

}  // namespace wordlaws
