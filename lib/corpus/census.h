// The counts of a sequence of type ids, and how its vocabulary grows.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/buffer.h"
#include "corpus/vocabulary.h"

namespace wordlaws {

struct GrowthPoint {
  std::uint64_t tokens, types;
};

class Census {
 public:
  // Ids count up from 0 in order of first use.
  void add(std::span<const TypeId> ids);
  // Adds counts that have no order, and so no growth.
  void add_count(TypeId id, std::uint64_t count);

  std::uint64_t tokens() const { return tokens_; }
  std::uint64_t types() const { return counts_.size(); }
  std::span<const std::uint64_t> counts() const { return counts_; }
  // Returns V(m) for m on the grid up to tokens().
  std::vector<GrowthPoint> growth() const;

 private:
  std::uint64_t tokens_ = 0;
  Buffer<std::uint64_t> counts_;
  std::vector<GrowthPoint> growth_;
};

}  // namespace wordlaws
