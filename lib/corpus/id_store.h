// Keeps a corpus's ids in their order, in memory or in a temporary file.
#pragma once

#include <memory>

#include "corpus/vocabulary.h"
#include "io/output.h"

namespace wordlaws {

using IdConsumer = std::function<void(std::span<const TypeId> ids)>;

// Several threads may read it at once.
class IdStore {
 public:
  static constexpr std::size_t kNoLimit = ~std::size_t{0};

  // Once it has so many ids, it keeps them in a temporary file, at 4 bytes each.
  explicit IdStore(std::size_t most_in_memory) : most_in_memory_(most_in_memory) { latest_.use_small_pages(); }
  explicit IdStore(Buffer<TypeId> ids) : latest_(std::move(ids)) {}

  void append(std::span<const TypeId> ids);
  // Passes the ids of tokens [begin, end) to `consume`, in order and in pieces of any size.
  void read(std::uint64_t begin, std::uint64_t end, const IdConsumer& consume) const;

 private:
  void spill();

  std::size_t most_in_memory_ = kNoLimit;
  std::unique_ptr<TemporaryFile> file_;
  std::uint64_t spilled_ = 0;  // So many ids are in the file, and the rest in `latest_`.
  Buffer<TypeId> latest_;
};

}  // namespace wordlaws
