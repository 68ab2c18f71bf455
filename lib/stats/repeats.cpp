#include "stats/repeats.h"

#include <array>
#include <numeric>
#include <vector>

namespace wordlaws {
namespace {

using Place = std::int32_t;
constexpr Place kNone = -1;

// Sorts suffixes by induction (Nong, Zhang and Chan 2009). A suffix rises if it sorts before the next one, and a valley
// is a rising suffix after a falling one. The order of the valleys settles that of all the rest.
class SuffixSorter {
 public:
  SuffixSorter(std::span<const std::uint32_t> text, std::size_t alphabet)
      : text_(text),
        size_(static_cast<Place>(text.size())),
        rises_(text.size(), 0),
        starts_(alphabet + 1),
        order_(text.size()) {
    for (Place i = size_ - 2; i >= 0; --i)
      rises_[i] = text[i] == text[i + 1] ? rises_[i + 1] : text[i] < text[i + 1] ? 1 : 0;
    for (const std::uint32_t symbol : text) ++starts_[symbol + 1];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  }

  Buffer<Place> sorted() && {
    std::vector<Place> valleys;
    for (Place i = 1; i < size_; ++i) {
      if (is_valley(i)) valleys.push_back(i);
    }
    induce_from(valleys);
    if (valleys.size() > 1) induce_from(sorted_valleys(valleys));
    return std::move(order_);
  }

 private:
  bool is_valley(Place i) const { return i > 0 && rises_[i] > rises_[i - 1]; }

  void induce_from(const std::vector<Place>& valleys) {
    std::fill(order_.begin(), order_.end(), kNone);
    std::vector<Place> next(starts_.begin() + 1, starts_.end());
    for (auto valley = valleys.rbegin(); valley != valleys.rend(); ++valley) order_[--next[text_[*valley]]] = *valley;
    next.assign(starts_.begin(), starts_.end());
    order_[next[text_[size_ - 1]]++] = size_ - 1;
    for (Place i = 0; i < size_; ++i) {
      if (const Place before = order_[i] - 1; before >= 0 && rises_[before] == 0)
        order_[next[text_[before]]++] = before;
    }
    next.assign(starts_.begin() + 1, starts_.end());
    for (Place i = size_ - 1; i >= 0; --i) {
      if (const Place before = order_[i] - 1; before >= 0 && rises_[before] != 0)
        order_[--next[text_[before]]] = before;
    }
  }

  // Returns whether the text is the same from each of two valleys through the next.
  bool have_same_stretch(Place a, Place b) const {
    for (Place i = 0; a + i < size_ && b + i < size_ && text_[a + i] == text_[b + i]; ++i) {
      if (i > 0 && (is_valley(a + i) || is_valley(b + i))) return is_valley(a + i) && is_valley(b + i);
    }
    return false;
  }

  // One induction has sorted the valleys by those stretches, whose ranks then make a text of half the length at most.
  std::vector<Place> sorted_valleys(const std::vector<Place>& valleys) const {
    std::vector<Place> in_order;
    std::copy_if(order_.begin(), order_.end(), std::back_inserter(in_order), [&](Place i) { return is_valley(i); });
    std::vector<std::uint32_t> ranks(text_.size() / 2 + 1);  // No two valleys are neighbours.
    std::uint32_t rank = 0;
    for (std::size_t i = 1; i < in_order.size(); ++i) {
      rank += have_same_stretch(in_order[i - 1], in_order[i]) ? 0 : 1;
      ranks[in_order[i] / 2] = rank;
    }
    if (rank + 1 == valleys.size()) return in_order;
    for (std::size_t i = 0; i < valleys.size(); ++i) ranks[i] = ranks[valleys[i] / 2];
    const Buffer<Place> order = SuffixSorter({ranks.data(), valleys.size()}, rank + 1).sorted();
    for (std::size_t i = 0; i < valleys.size(); ++i) in_order[i] = valleys[order[i]];
    return in_order;
  }

  std::span<const std::uint32_t> text_;
  Place size_;
  Buffer<std::uint8_t> rises_;
  std::vector<Place> starts_;  // The suffixes that begin with each symbol start here in the order.
  Buffer<Place> order_;
};

}  // namespace

// Of the earlier suffixes, the nearest one on either side in sorted order shares the longest start (Crochemore and Ilie
// 2008). That length falls by one at most from a place to the next.
Buffer<std::int32_t> longest_previous_runs(std::span<const std::uint32_t> text, std::size_t alphabet) {
  Buffer<Place> order = SuffixSorter(text, alphabet).sorted();
  Buffer<std::array<Place, 2>> neighbours(text.size());
  // The sorted places that have been passed are a stack, whose entries rise.
  std::size_t depth = 0;
  for (std::size_t i = 0; i <= text.size(); ++i) {
    const Place place = i < text.size() ? order[i] : kNone;
    for (; depth > 0 && order[depth - 1] > place; --depth)
      neighbours[order[depth - 1]] = {depth > 1 ? order[depth - 2] : kNone, place};
    if (place != kNone) order[depth++] = place;
  }
  Buffer<std::int32_t> runs = std::move(order);
  std::array<std::size_t, 2> shared{};
  for (std::size_t i = 0; i < text.size(); ++i) {
    for (std::size_t side = 0; side < 2; ++side) {
      const Place earlier = neighbours[i][side];
      std::size_t length = earlier == kNone || shared[side] == 0 ? 0 : shared[side] - 1;
      while (earlier != kNone && i + length < text.size() && text[earlier + length] == text[i + length]) ++length;
      shared[side] = length;
    }
    runs[i] = static_cast<std::int32_t>(std::max(shared[0], shared[1]));
  }
  return runs;
}

}  // namespace wordlaws
