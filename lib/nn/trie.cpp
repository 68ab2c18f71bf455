#include "nn/trie.h"

#include <algorithm>
#include <numeric>

#include "nn/kernels/basic.h"

namespace wordlaws::nn {

Trie::Trie(Backend& backend, int sequences, const std::vector<std::size_t>& widths)
    : backend_(backend),
      slot_per_child_(backend.layout().slot_per_child),
      depth_(static_cast<int>(widths.size())),
      capacity_(std::accumulate(widths.begin(), widths.end(), std::size_t{1})),
      widest_(*std::max_element(widths.begin(), widths.end())),
      spans_{backend.allocate<ChildSpan>(sequences), backend.allocate<ChildSpan>(sequences)},
      nodes_mailbox_(backend.allocate_mailbox()),
      slots_mailbox_(slot_per_child_ ? nullptr : backend.allocate_mailbox()) {
  for (int** array : {&view_.symbol, &view_.level, &view_.parent, &view_.row_begin, &view_.row_end, &view_.first_child})
    *array = backend.allocate<int>(capacity_ + 1);
  // A child that has a slot to itself gives the slot its number.
  view_.first_slot = slot_per_child_ ? view_.first_child : backend.allocate<int>(capacity_ + 1);
  view_.slot_parent = slot_per_child_ ? view_.parent : backend.allocate<int>(capacity_ + 1);
  view_.last_node = backend.allocate<int>(sequences);
  view_.order = backend.allocate<std::uint64_t>(sequences);
  starts_.reserve(widths.size() + 2);
  slot_starts_.reserve(widths.size() + 1);
}

void Trie::plant(int sequences) {
  sequences_ = sequences;
  starts_.assign({0, 1});
  slot_starts_.assign({slot_per_child_ ? 1 : 0});
}

void Trie::split(const Keys& keys) {
  const int first = begin(last_level());
  const bool is_last = last_level() == depth_;
  known_children_.reset();
  if (is_last) {
    known_children_ = 0;
  } else if (keys.values == nullptr && keys.lengths == nullptr && keys.shared) {
    known_children_ = size() - first;
  }
  backend_.run(first, size(),
               {SplitNode{view_, is_last ? Keys{.constant = -1} : keys, sequences_, spans_[last_level() % 2]}});
  const RunningTotals nodes{.counts = view_.first_child,
                            .begin = first,
                            .end = size(),
                            .start = size(),
                            .owners = slot_per_child_ ? view_.parent : nullptr,
                            .mailbox = known_children_ ? nullptr : nodes_mailbox_};
  const RunningTotals slots{.counts = view_.first_slot,
                            .begin = first,
                            .end = size(),
                            .start = slot_starts_.back(),
                            .owners = view_.slot_parent,
                            .mailbox = known_children_ ? nullptr : slots_mailbox_};
  backend_.run(0, 1, {nodes, slot_per_child_ ? Op() : slots});
}

bool Trie::link() {
  const int nodes = known_children_ ? size() + *known_children_ : backend_.await(nodes_mailbox_);
  int slots = nodes;
  if (!slot_per_child_)
    slots = known_children_ ? slot_starts_.back() + *known_children_ : backend_.await(slots_mailbox_);
  if (nodes == size()) return false;
  backend_.run(slot_starts_.back(), slots, {LinkChildren{view_, spans_[last_level() % 2]}});
  starts_.push_back(nodes);
  slot_starts_.push_back(slots);
  return true;
}

bool Trie::grow(const Keys& keys) {
  split(keys);
  return link();
}

// Each level is split before it is stepped, so that the device has work while the host learns the next one's size.
void Trie::follow(const Sequences& sequences, int count, bool shared, const std::function<void(int level)>& step) {
  const auto split_last_level = [&] {
    Keys keys = sequences.keys_at(last_level());
    keys.shared = shared;
    split(keys);
  };
  plant(count);
  split_last_level();
  while (link()) {
    split_last_level();
    step(last_level());
  }
}

std::vector<std::size_t> growing_widths(std::size_t first, std::size_t factor, int levels, std::size_t most) {
  std::vector<std::size_t> widths{std::min(first, most)};
  while (widths.size() < static_cast<std::size_t>(levels)) widths.push_back(std::min(widths.back() * factor, most));
  return widths;
}

Selection::Selection(Backend& backend, const Trie& trie)
    : backend_(backend),
      trie_(trie),
      starts_(backend.allocate<int>(trie.capacity() + 1)),
      nodes_(backend.allocate<int>(trie.capacity())),
      mailbox_(backend.allocate_mailbox()) {}

int Selection::select(const Targets& targets) {
  backend_.run(0, trie_.size(), {MarkNode{trie_.view(), targets, starts_}});
  backend_.run(
      0, 1,
      {RunningTotals{
          .counts = starts_, .begin = 0, .end = trie_.size(), .start = 0, .owners = nodes_, .mailbox = mailbox_}});
  return backend_.await(mailbox_);
}

}  // namespace wordlaws::nn
