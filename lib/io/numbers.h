#pragma once

#include <string>
#include <vector>

#include "core/buffer.h"

namespace wordlaws {

struct NumberOptions {
  std::vector<std::string> paths;
  std::string column;  // of a TSV or CSV table, by name or from 1; empty for one number a line
  // Without `column`, a table that rankfreq wrote is taken for its counts, and is not an error.
  bool accept_counts = false;
};

struct NumberSeries {
  std::string name;  // of the input, for messages
  Buffer<double> values;
};

// A file may begin with a header line, and blank lines are passed over. Anything else that is not a finite number is an
// error, as is an empty input.
NumberSeries read_numbers(const NumberOptions& options);

}  // namespace wordlaws
