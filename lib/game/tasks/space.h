// The meanings of a game: rows of values, with frequencies and a split.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "game/settings.h"

namespace wordlaws {

struct Space {
  int width = 1, classes = 1;       // A meaning has `width` values, each below `classes`.
  std::vector<int> values;          // They are [meanings, width]. A Dyck string is padded with 0.
  std::vector<double> frequencies;  // They sum to 1 over all meanings.
  std::vector<bool> is_test;
  std::vector<std::vector<std::string>> labels;  // They are a user's names for each column's values, if any.
  // A real vector is a meaning whose one value is its row among these, which are [meanings, dimensions].
  int dimensions = 0;
  std::shared_ptr<const std::vector<float>> features{};
  std::uint64_t digest = 0;  // It is that of the features.

  int size() const { return static_cast<int>(frequencies.size()); }
  std::span<const int> meaning(int index) const {
    return {&values[static_cast<std::size_t>(index) * width], static_cast<std::size_t>(width)};
  }
  std::string text_of(std::span<const int> meaning) const;
  // Returns whether the same agents can play both, as they can two spaces with other rows of one kind.
  bool is_like(const Space& other) const;
  bool has_same_meanings(const Space& other) const {
    return is_like(other) && values == other.values && digest == other.digest;
  }
  bool operator==(const Space& other) const {
    return has_same_meanings(other) && frequencies == other.frequencies && is_test == other.is_test;
  }
};

// The seed chooses the test meanings.
Space make_space(const GameSettings& settings, std::uint64_t seed);

// Reads a table with a column `meaning`, of values joined by commas, and optionally `weight` and `split`.
Space read_space(const std::string& path);
// Reads a .npy file or a table of numbers, with a vector in each row.
Space read_vectors(const std::string& path);
inline constexpr std::string_view kVectorsPrefix = "vectors:";
inline constexpr int kMostMeanings = 1 << 22;

}  // namespace wordlaws
