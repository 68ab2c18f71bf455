// How fluctuations grow with scale. Windows are whole and disjoint, and variances are the sample's.
#pragma once

#include "corpus/corpus.h"
#include "stats/fit.h"

namespace wordlaws {

// It measures Taylor's law (Kobayashi and Tanaka-Ishii 2018), in one pass and in memory for the vocabulary only.
class WindowCounts {
 public:
  explicit WindowCounts(std::uint64_t window) : window_(window) {}
  void add(std::span<const TypeId> ids);

  std::uint64_t tokens() const { return tokens_; }
  std::uint64_t windows() const { return tokens_ / window_; }
  // Returns a word's mean count in a window, and its standard deviation. There are two windows or more.
  Point moments(TypeId id) const;

 private:
  struct Sums {
    std::uint64_t open = 0, counts = 0, squares = 0;
  };
  std::uint64_t window_, tokens_ = 0;
  std::vector<Sums> sums_;
  std::vector<TypeId> in_window_;
};

// Returns the variance of each type's count in a window, summed over the types, as in Ebeling and Neiman (1995).
double summed_variance(const Corpus& corpus, std::uint64_t window);

}  // namespace wordlaws
