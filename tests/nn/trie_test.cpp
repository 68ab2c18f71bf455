#include "nn/trie.h"

#include <map>

#include "support/device.h"
#include "support/harness.h"

namespace wordlaws {

// The counts take a GPU through nodes for a tile, for a block, and for more than a block sorts at once.
TEST_CASE("a trie has one node for each prefix with all its sequences", "[device]") {
  constexpr int kLongest = 4;
  const auto [count, alphabet] = GENERATE(table<int, int>({{1, 3}, {37, 3}, {300, 2}, {200, 150}, {4500, 5}}));
  Draws draws(count);
  std::vector<int> symbols(static_cast<std::size_t>(count) * kLongest), lengths(count);
  for (int& symbol : symbols) symbol = static_cast<int>(draws.below(alphabet));
  for (int& length : lengths) length = 1 + static_cast<int>(draws.below(kLongest));

  // Within a level, nodes come in the order of their prefixes.
  std::map<std::pair<int, std::vector<int>>, std::vector<int>> expected;
  for (int i = 0; i < count; ++i) {
    const int* const sequence = &symbols[i * kLongest];
    for (int level = 1; level <= lengths[i]; ++level) expected[{level, {sequence, sequence + level}}].push_back(i);
  }

  const auto backend = tested_backend();
  nn::Trie trie(*backend, count, nn::growing_widths(alphabet, alphabet, kLongest, count));
  trie.follow({backend->upload(symbols), backend->upload(lengths), kLongest}, count, /*shared=*/true, [](int) {});
  REQUIRE(trie.size() == static_cast<int>(expected.size()) + 1);
  const nn::TrieView& view = trie.view();
  const auto by_node = [&](const int* array) { return backend->download(array, trie.size()); };
  const auto symbol = by_node(view.symbol), parent = by_node(view.parent), level = by_node(view.level),
             begin = by_node(view.row_begin), end = by_node(view.row_end);
  const auto order = backend->download(view.order, count);
  const auto last_node = backend->download(view.last_node, count);
  int node = 0;
  for (const auto& [key, sequences] : expected) {
    ++node;
    std::vector<int> prefix, found;
    for (int at = node; at > 0; at = parent[at]) prefix.insert(prefix.begin(), symbol[at]);
    for (int place = begin[node]; place < end[node]; ++place) found.push_back(static_cast<int>(order[place]));
    std::sort(found.begin(), found.end());
    REQUIRE((std::pair(level[node], prefix) == key));
    REQUIRE(found == sequences);
    for (const int i : sequences) REQUIRE((last_node[i] == node) == (lengths[i] == level[node]));
  }
}

}  // namespace wordlaws
