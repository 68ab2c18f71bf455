// From the tensors of one of EGG's validation passes to a language.
#pragma once

#include "language/array.h"
#include "language/language.h"

namespace wordlaws {

// Each has a row for every item, or is empty.
struct EggArrays {
  Array inputs{}, labels{};
  Array messages{};  // symbols, or a vector of scores for each
  Array outputs{};   // scores, perhaps for each step
  Array accuracy{};
};

Language language_from(const EggArrays& arrays);

// Padding stays as -1.
Message padded_message(std::span<const double> symbols);

}  // namespace wordlaws
