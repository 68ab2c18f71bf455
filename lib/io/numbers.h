#pragma once

#include <string>
#include <vector>

#include "core/buffer.h"

namespace wordlaws {

struct NumberSeries {
  std::string name;  // of the input, for messages
  Buffer<double> values;
};

// One finite number a line; blank lines are passed over. Anything else, and an empty input, is an error.
NumberSeries read_numbers(const std::vector<std::string>& paths);

}  // namespace wordlaws
