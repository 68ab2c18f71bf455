// From the tensors of one of EGG's validation passes to a language.
#pragma once

#include "io/array.h"
#include "language/language.h"

namespace wordlaws {

// Each has a row for every item, or is empty.
struct EggArrays {
  Array inputs{}, labels{};
  Array messages{};  // It holds symbols, or a vector of scores for each.
  Array outputs{};   // It holds scores, perhaps for each step.
  Array accuracy{};
};

Language language_from(const EggArrays& arrays);

// Returns the size of the blocks if every row is the same number of one-hot blocks, or else 0.
std::size_t one_hot_block(const Array& inputs);
// Returns the place of the greatest value in each block.
std::vector<int> winners(std::span<const double> scores, std::size_t block);

// Padding stays as -1.
Message padded_message(std::span<const double> symbols);

}  // namespace wordlaws
