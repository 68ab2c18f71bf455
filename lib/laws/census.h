// What the laws need to know of a sequence of type ids.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/buffer.h"
#include "laws/vocabulary.h"

namespace wordlaws {

struct GrowthPoint {
  std::uint64_t tokens, types;
};

class Census {
 public:
  enum Keep { kCounts, kSequence };  // the sequence costs 4 bytes a token
  explicit Census(Keep keep) : keep_(keep) { sequence_.use_small_pages(); }

  // Ids count up from 0 in order of first use.
  void add(std::span<const TypeId> ids);

  // Counts without a sequence, and so without growth.
  void add_count(TypeId id, std::uint64_t count);

  std::uint64_t tokens() const { return tokens_; }
  std::uint64_t types() const { return counts_.size(); }
  std::span<const std::uint64_t> counts() const { return counts_; }
  std::span<const TypeId> sequence() const { return sequence_; }
  // V(m) for m on the grid to tokens().
  std::vector<GrowthPoint> growth() const;

 private:
  Keep keep_;
  std::uint64_t tokens_ = 0;
  Buffer<std::uint64_t> counts_;
  Buffer<TypeId> sequence_;
  std::vector<GrowthPoint> growth_;
};

// The census of any sequence of ids below `types`, which it numbers again in order of first use.
struct Renumbered {
  Renumbered(std::span<const TypeId> ids, std::size_t types);
  Census census{Census::kSequence};
  std::vector<TypeId> originals;  // by new id
};

// A corpus that has been read. Throws if it has no tokens.
struct CountedText {
  CountedText(const Input& input, Census::Keep keep);
  // From tables that rankfreq wrote.
  explicit CountedText(const std::vector<std::string>& tables);

  std::string name;
  Vocabulary vocabulary;
  Census census;
  std::vector<std::uint64_t> file_starts;  // in tokens
};

}  // namespace wordlaws
