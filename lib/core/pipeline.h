// A stream of blocks through three stages: produced in order, worked on in parallel, and committed in order.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

namespace wordlaws {

namespace detail {
std::size_t pipeline_slots();
void run_pipeline(const std::function<bool(std::size_t)>& produce, const std::function<void(std::size_t)>& work,
                  const std::function<void(std::size_t)>& commit);
}  // namespace detail

// Each stage gets a Slot, which is reused for later blocks; `produce` returns false when there are no more.
// An exception from any stage is rethrown after all earlier blocks are committed, as in a plain loop.
template <class Slot, class Produce, class Work, class Commit>
void run_pipeline(const Produce& produce, const Work& work, const Commit& commit) {
  std::vector<Slot> slots(detail::pipeline_slots());
  detail::run_pipeline([&](std::size_t i) { return produce(slots[i]); }, [&](std::size_t i) { work(slots[i]); },
                       [&](std::size_t i) { commit(slots[i]); });
}

}  // namespace wordlaws
