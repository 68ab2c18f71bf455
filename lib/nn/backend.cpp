#include "nn/backend.h"

namespace wordlaws::nn {

Matrix Backend::matrix(std::size_t rows, int columns, Precision precision) {
  Matrix made{nullptr, columns, precision};
  made.data = allocate_bytes((rows + kRowPadding) * static_cast<std::size_t>(made.stride * made.element_size()));
  return made;
}

Matrix Backend::local(std::size_t rows, int columns, Precision precision) {
  Matrix made = matrix(local_rows(rows), columns, precision);
  made.local = true;
  return made;
}

int Backend::prefix_sum(int* values, int count, int start) {
  run(Work::kHeavy, 0, 1, {RunningTotals{values, count, start}});
  int total = 0;
  copy_bytes(&total, values + count, sizeof total);
  return total;
}

void* SizingBackend::allocate_bytes(std::size_t size) {
  bytes_ += static_cast<double>(size);
  return &bytes_;  // never read; only not null
}

Weights* SizingBackend::make_weights(const WeightShape& shape) {
  // Packed for both directions.
  bytes_ += 2.0 * shape.outputs * shape.inputs * (shape.precision == Precision::kBf16 ? 2 : 4);
  return nullptr;
}

}  // namespace wordlaws::nn
