#include "language/segmentation.h"

#include <unordered_map>

#include "core/sampling.h"

#include <algorithm>
#include <boost/sort/pdqsort/pdqsort.hpp>
#include <cmath>

namespace wordlaws {

struct Segmenter::Suffix {
  const int* symbols;
  std::uint32_t length;
  int next = 0;
};

Segmenter::Segmenter(const Language& language, double threshold) : threshold_(threshold + 1e-12) {
  std::vector<Suffix> suffixes;
  for (const Utterance& said : language.utterances) {
    for (auto rest = language.symbols_of(said); !rest.empty(); rest = rest.subspan(1))
      suffixes.push_back({rest.data(), static_cast<std::uint32_t>(std::min(rest.size(), kLongestContext + 1))});
  }
  expand(0, suffixes);
}

double Segmenter::expand(std::size_t node, std::span<Suffix> suffixes) {
  suffixes = {suffixes.begin(),
              std::partition(suffixes.begin(), suffixes.end(), [](const Suffix& s) { return s.length > 0; })};
  // Most long strings occur once, and after them the entropy stays 0.
  if (suffixes.size() == 1 && threshold_ >= 0) return 0;
  for (Suffix& suffix : suffixes) suffix = {suffix.symbols + 1, suffix.length - 1, *suffix.symbols};
  boost::sort::pdqsort_branchless(suffixes.begin(), suffixes.end(),
                                  [](const Suffix& a, const Suffix& b) { return a.next < b.next; });
  std::vector<std::span<Suffix>> branches;
  double entropy = 0;
  const std::size_t first = nodes_.size();
  for (auto begin = suffixes.begin(); begin != suffixes.end(); begin = branches.back().end()) {
    branches.emplace_back(begin,
                          std::find_if(begin, suffixes.end(), [&](const Suffix& s) { return s.next != begin->next; }));
    nodes_.push_back({begin->next});
    const double share = static_cast<double>(branches.back().size()) / static_cast<double>(suffixes.size());
    entropy -= share * std::log2(share);
  }
  nodes_[node].first_child = static_cast<std::uint32_t>(first);
  nodes_[node].children = static_cast<std::uint32_t>(branches.size());
  for (std::size_t i = 0; i < branches.size(); ++i) {
    const double rise = expand(first + i, branches[i]) - entropy;
    nodes_[first + i].cuts = node > 0 && rise > threshold_;
  }
  return entropy;
}

std::vector<std::span<const int>> Segmenter::segments(std::span<const int> symbols) const {
  std::vector<bool> cut_after(symbols.size());
  for (std::size_t begin = 0; begin < symbols.size(); ++begin) {
    const Node* node = nodes_.data();
    for (std::size_t i = begin; i < std::min(symbols.size(), begin + kLongestContext); ++i) {
      const Node *const first = nodes_.data() + node->first_child, *const last = first + node->children;
      node = std::partition_point(first, last, [&](const Node& child) { return child.symbol < symbols[i]; });
      if (node == last || node->symbol != symbols[i]) break;
      if (node->cuts) cut_after[i] = true;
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

Language in_segments(const Language& language, double threshold, std::optional<std::uint64_t> seed) {
  const Segmenter segmenter(language, threshold);
  Language segmented{language.utterances, std::nullopt, {""}};
  std::unordered_map<std::string, int> numbers;
  for (std::size_t row = 0; row < language.utterances.size(); ++row) {
    const std::span<const int> symbols = language.symbols_of(language.utterances[row]);
    std::vector<std::size_t> ends;
    for (const auto segment : segmenter.segments(symbols))
      ends.push_back((ends.empty() ? 0 : ends.back()) + segment.size());
    if (seed && ends.size() > 1) {
      const std::vector<std::size_t> gaps = permutation(symbols.size() - 1, Random(*seed, Purpose::kShuffle), row);
      for (std::size_t i = 0; i + 1 < ends.size(); ++i) ends[i] = gaps[i] + 1;
      std::sort(ends.begin(), ends.end());
    }
    Message& message = segmented.utterances[row].message;
    message.clear();
    std::size_t begin = 0;
    for (const std::size_t end : ends) {
      std::string name = "<" + language.text_of(symbols.subspan(begin, end - begin)) + ">";
      std::replace(name.begin(), name.end(), ',', '-');
      const auto [entry, is_new] = numbers.try_emplace(name, static_cast<int>(segmented.symbol_names.size()));
      if (is_new) segmented.symbol_names.push_back(name);
      message.push_back(entry->second);
      begin = end;
    }
  }
  return segmented;
}

}  // namespace wordlaws
