#pragma once

#include "language/array.h"

namespace wordlaws {

// A .npy file of numbers.
Array read_npy(std::string_view bytes);

}  // namespace wordlaws
