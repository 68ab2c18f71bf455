// Entropies, in bits, and the disentanglement scores that are made of them.
#pragma once

#include "language/language.h"
#include "stats/fit.h"

namespace wordlaws {

// A variable's value for each utterance, as small whole numbers.
using Variable = std::vector<int>;

// The meanings' attributes. Missing unless all meanings have the same number of values, and two or more.
Estimate<std::vector<Variable>> attributes_of(const Language& language);

// The symbol at each position, with EOS, or else -1, after a message's end.
std::vector<Variable> positions_of(const Language& language);

// These three are weighted.
double message_entropy(const Language& language);
double symbol_entropy(const Language& language);  // without EOS
Estimate<double> mutual_information(const Language& language);

// Chaabouni et al. (2020), from plain counts: the mean gap of the symbol at each position, and of each symbol's count.
Estimate<double> positional_disentanglement(const Language& language, const std::vector<Variable>& attributes);
Estimate<double> bag_disentanglement(const Language& language, const std::vector<Variable>& attributes);

}  // namespace wordlaws
