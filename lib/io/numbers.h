#pragma once

#include <string>
#include <vector>

#include "core/buffer.h"

namespace wordlaws {

struct NumberOptions {
  // What a frequency list is taken for: any other table, its counts if it plainly is one, or its counts in any case.
  enum Lists { kAsTable, kIfPlain, kAlways };

  std::vector<std::string> paths;
  std::string column;  // It is a table's column, by name or from 1, or empty for one number a line.
  Lists lists = kAsTable;
};

struct NumberSeries {
  std::string name;  // It names the input, for messages.
  Buffer<double> values;
};

// A file may begin with a header line. Anything else that is not a finite number is an error, as are a blank line among
// the numbers and an empty input.
NumberSeries read_numbers(const NumberOptions& options);

}  // namespace wordlaws
