// Whether the commoner entries of a language are shorter than chance would make them.
#pragma once

#include "language/abbreviation.h"

namespace wordlaws {

// Adds the correlation and the p-values to a result that has its entries, with the null that suits the language.
void test_abbreviation(Abbreviation& result, const Language& language, const AbbreviationOptions& options);

}  // namespace wordlaws
