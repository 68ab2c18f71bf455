#pragma once

#include <string>
#include <vector>

#include "core/buffer.h"

namespace wordlaws {

struct NumberOptions {
  std::vector<std::string> paths;
  std::string column;  // It is a table's column, by name or from 1, or empty for one number a line.
  // A table of ours that begins with these columns is read exactly. Without `column`, `usual_column` is taken of it.
  std::span<const std::string_view> known_columns{};
  std::string usual_column{};
};

struct NumberSeries {
  std::string name;  // It names the input, for messages.
  Buffer<double> values;
};

// A file may begin with a header line, and blank lines are passed over. Anything else that is not a finite number is an
// error, as is an empty input.
NumberSeries read_numbers(const NumberOptions& options);

}  // namespace wordlaws
