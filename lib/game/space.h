// The meanings of a game: rows of values, with weights and a split.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "game/settings.h"

namespace wordlaws {

struct Space {
  int width = 1, classes = 1;   // values in a meaning, and how many each can take
  std::vector<int> values;      // by meaning, `width` of them; a Dyck string is padded with 0
  std::vector<double> weights;  // they sum to 1 over all meanings
  std::vector<bool> is_test;
  std::vector<std::vector<std::string>> labels;  // a user's names for each column's values, or empty

  int size() const { return static_cast<int>(weights.size()); }
  std::span<const int> meaning(int index) const {
    return {&values[static_cast<std::size_t>(index) * width], static_cast<std::size_t>(width)};
  }
  std::string text_of(std::span<const int> meaning) const;
  bool operator==(const Space&) const = default;
};

Space make_space(const Settings& settings);

// A table with a column `meaning`, of values joined by commas, and optionally `weight` and `split`.
Space read_space(const std::string& path);

}  // namespace wordlaws
