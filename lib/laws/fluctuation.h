// How fluctuations grow with scale. Windows are whole and disjoint, and variances are the sample's.
#pragma once

#include "laws/census.h"
#include "laws/fit.h"

namespace wordlaws {

// Taylor's law (Kobayashi and Tanaka-Ishii 2018), in one pass and in memory for the vocabulary only.
class WindowCounts {
 public:
  explicit WindowCounts(std::uint64_t window) : window_(window) {}
  void add(std::span<const TypeId> ids);

  std::uint64_t tokens() const { return tokens_; }
  std::uint64_t windows() const { return tokens_ / window_; }
  // A word's mean count in a window, and its standard deviation. There are two windows or more.
  Point moments(TypeId id) const;

 private:
  struct Sums {
    std::uint64_t open = 0, counts = 0, squares = 0;
  };
  std::uint64_t window_, tokens_ = 0;
  std::vector<Sums> sums_;
  std::vector<TypeId> in_window_;
};

// Ebeling and Neiman (1995): the variance of each type's count in a window, summed over the types.
double summed_variance(const Census& census, std::uint64_t window);

// Detrended fluctuation analysis (Kantelhardt et al. 2001): the root mean square of the series' running sum about a
// polynomial in each window, with windows laid from both ends.
double detrended_fluctuation(std::span<const double> centred, std::size_t window, std::size_t order);

}  // namespace wordlaws
