#include "nn/tree.h"

#include <algorithm>
#include <numeric>

namespace wordlaws::nn {

Tree::Tree(Backend& backend, int sequences, const std::vector<std::size_t>& widths)
    : backend_(backend),
      capacity_(std::accumulate(widths.begin(), widths.end(), std::size_t{1})),
      widest_(*std::max_element(widths.begin(), widths.end())) {
  for (int** array : {&view_.symbol, &view_.level, &view_.parent, &view_.row_begin, &view_.row_end, &view_.first_child,
                      &view_.slot, &view_.slot_node}) {
    *array = backend.allocate<int>(capacity_ + 1);
  }
  view_.last_node = backend.allocate<int>(sequences);
  view_.order = backend.allocate<std::uint64_t>(sequences);
  view_.spreads_root = backend.wants_many_rows();
  starts_.reserve(widths.size() + 2);
  slot_starts_.reserve(widths.size() + 1);
}

void Tree::plant(int sequences) {
  backend_.run(Work::kLight, 0, sequences, {PlantTree{view_, sequences}});
  starts_.assign({0, 1});
  slot_starts_.assign({0});
}

bool Tree::grow(const Keys& keys) {
  const int first = begin(last_level()), count = size() - first;
  backend_.run(Work::kLight, first, size(), {SplitNode{view_, keys}});
  const int nodes = backend_.prefix_sum(view_.first_child + first, count, size());
  const int slots = backend_.prefix_sum(view_.slot + first, count, slot_starts_.back());
  if (nodes == size()) return false;
  backend_.run(Work::kLight, first, size(), {LinkChildren{view_, keys.shared}});
  starts_.push_back(nodes);
  slot_starts_.push_back(slots);
  return true;
}

std::vector<std::size_t> growing_widths(std::size_t first, std::size_t factor, int levels, std::size_t most) {
  std::vector<std::size_t> widths{std::min(first, most)};
  while (widths.size() < static_cast<std::size_t>(levels)) widths.push_back(std::min(widths.back() * factor, most));
  return widths;
}

Selection::Selection(Backend& backend, const Tree& tree)
    : backend_(backend),
      tree_(tree),
      starts_(backend.allocate<int>(tree.capacity() + 1)),
      nodes_(backend.allocate<int>(tree.capacity())) {}

int Selection::select(const Targets& targets) {
  backend_.run(Work::kLight, 0, tree_.size(), {MarkNode{tree_.view(), targets, starts_}});
  const int count = backend_.prefix_sum(starts_, tree_.size(), 0);
  backend_.run(Work::kLight, 0, tree_.size(), {ListMarked{starts_, nodes_}});
  return count;
}

}  // namespace wordlaws::nn
