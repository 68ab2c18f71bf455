#include "language/table_reader.h"

#include "core/parse.h"

namespace wordlaws {

double weight_in(const RecordReader& table, std::size_t column) {
  const std::string& text = table.fields()[column];
  const auto weight = to_real(text);
  if (!weight || *weight < 0 || *weight > 1e100)
    throw table.fault("the weight " + in_quotes(text) + " is not a number of at least 0 with a decimal point");
  return *weight;
}

bool is_test_in(const RecordReader& table, std::size_t column) {
  const std::string& text = table.fields()[column];
  if (text != "train" && text != "test")
    throw table.fault("the split " + in_quotes(text) + " is neither train nor test");
  return text == "test";
}

}  // namespace wordlaws
