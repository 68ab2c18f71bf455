// Scores the messages that are heard under a prior, a symbol at a time.
#pragma once

#include "game/seats.h"

namespace wordlaws {

inline constexpr std::string_view kLearnedPrior = "learned";

class Prior {
 public:
  // The name is kLearnedPrior or one of FixedPrior's.
  static std::unique_ptr<Prior> make(const std::string& name, const Seats& seats, const nn::Sequences& heard);
  virtual ~Prior() = default;

  virtual void score(int rows) = 0;
  // Both are [rows, max_length], as Head has them. A prior that does not learn has no coefficients.
  virtual const float* scores() const = 0;
  virtual float* coefficients() const { return nullptr; }
  // Returns the gradient at the receiver's contexts.
  virtual nn::Sparse backward() { return {}; }
};

nn::LinearShape learned_prior_shape(int receiver_hidden, int alphabet);

}  // namespace wordlaws
