#include "nn/backend.h"

namespace wordlaws::nn {

Matrix Backend::matrix(std::size_t rows, int columns, Precision precision) {
  Matrix made{nullptr, layout().pitch(columns), precision};
  const auto row_size = static_cast<std::size_t>(made.stride * made.element_size());
  made.data = allocate_bytes((rows + layout().spare_rows) * row_size);
  return made;
}

Matrix Backend::local(std::size_t rows, int columns, Precision precision) {
  Matrix made = matrix(local_rows(rows), columns, precision);
  made.local = true;
  return made;
}

void* SizingBackend::allocate_bytes(std::size_t size) {
  bytes_ += static_cast<double>(size);
  return &bytes_;  // It is never read, but it must not be null.
}

PackedWeights* SizingBackend::make_weights(const WeightShape& shape) {
  // Unless products read the arena, the weights are packed once for each direction.
  if (!layout().rounds_products)
    bytes_ += 2.0 * shape.outputs * shape.inputs * (shape.precision == Precision::kBf16 ? 2 : 4);
  return nullptr;
}

}  // namespace wordlaws::nn
