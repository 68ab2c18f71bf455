// The meanings of a game: rows of values, with frequencies and a split.
#pragma once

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

  int size() const { return static_cast<int>(frequencies.size()); }
  std::span<const int> meaning(int index) const {
    return {&values[static_cast<std::size_t>(index) * width], static_cast<std::size_t>(width)};
  }
  std::string text_of(std::span<const int> meaning) const;
  bool operator==(const Space&) const = default;
};

// The seed chooses the test meanings.
Space make_space(const GameSettings& settings, std::uint64_t seed);

// Reads a table with a column `meaning`, of values joined by commas, and optionally `weight` and `split`.
Space read_space(const std::string& path);

}  // namespace wordlaws
