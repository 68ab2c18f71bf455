// Entropies, in bits, and the disentanglement scores that are made of them.
#pragma once

#include "language/language.h"
#include "stats/fit.h"

namespace wordlaws {

// It holds a variable's value for each utterance, as small whole numbers.
using Variable = std::vector<int>;

// Returns the meanings' attributes. They are missing unless all meanings have the same number of values, and two or
// more.
Estimate<std::vector<Variable>> attributes_of(const Language& language);

// These three are weighted.
double message_entropy(const Language& language);
double symbol_entropy(const Language& language);  // EOS is not counted.
Estimate<double> mutual_information(const Language& language);

// These follow Chaabouni et al. (2020), from plain counts: the mean gap of the symbol at each position, and of each
// symbol's count.
Estimate<double> positional_disentanglement(const Language& language, const std::vector<Variable>& attributes);
Estimate<double> bag_disentanglement(const Language& language, const std::vector<Variable>& attributes);

}  // namespace wordlaws
