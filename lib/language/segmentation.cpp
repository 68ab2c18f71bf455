#include "language/segmentation.h"

#include <cmath>

namespace wordlaws {
namespace {
std::uint64_t edge(std::uint32_t node, int symbol) {
  return std::uint64_t{node} << 32 | static_cast<std::uint32_t>(symbol);
}
}  // namespace

Segmenter::Segmenter(const Language& language) {
  std::vector<std::uint32_t> parents{0};
  std::vector<double> counts{0};
  for (const Utterance& said : language.utterances) {
    for (auto rest = language.symbols_of(said); !rest.empty(); rest = rest.subspan(1)) {
      std::uint32_t node = 0;
      for (const int symbol : rest.first(std::min(rest.size(), kLongestContext + 1))) {
        const auto [child, is_new] =
            children_.try_emplace(edge(node, symbol), static_cast<std::uint32_t>(counts.size()));
        if (is_new) parents.push_back(node), counts.push_back(0);
        ++counts[node = child->second];
      }
    }
  }
  std::vector<double> continued(counts.size());
  entropies_.resize(counts.size());
  for (std::size_t node = 1; node < counts.size(); ++node) continued[parents[node]] += counts[node];
  for (std::size_t node = 1; node < counts.size(); ++node) {
    const double share = counts[node] / continued[parents[node]];
    entropies_[parents[node]] -= share * std::log2(share);
  }
}

std::vector<std::span<const int>> Segmenter::segments(std::span<const int> symbols, double threshold) const {
  std::vector<bool> cut_after(symbols.size());
  for (std::size_t begin = 0; begin < symbols.size(); ++begin) {
    std::uint32_t node = 0;
    for (std::size_t i = begin; i < std::min(symbols.size(), begin + kLongestContext); ++i) {
      const auto child = children_.find(edge(node, symbols[i]));
      if (child == children_.end()) break;
      if (i > begin && entropies_[child->second] - entropies_[node] > threshold + 1e-12) cut_after[i] = true;
      node = child->second;
    }
  }
  std::vector<std::span<const int>> pieces;
  for (std::size_t begin = 0, i = 0; i < symbols.size(); ++i) {
    if (!cut_after[i] && i + 1 < symbols.size()) continue;
    pieces.push_back(symbols.subspan(begin, i + 1 - begin));
    begin = i + 1;
  }
  return pieces;
}

}  // namespace wordlaws
