// Arrays of numbers, as NumPy and PyTorch store them.
#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace wordlaws {

struct Array {
  std::vector<std::size_t> shape;
  std::vector<double> values;  // They are in C order.

  std::size_t rows() const { return shape.empty() ? 0 : shape[0]; }
  std::size_t row_size() const { return rows() == 0 ? 0 : values.size() / rows(); }
  std::span<const double> row(std::size_t i) const { return std::span(values).subspan(i * row_size(), row_size()); }
};

// Takes NumPy's name for a little-endian type without its byte order, such as i8 or f4, or B2 for bf16. Throws Error
// for others.
std::size_t element_size(std::string_view type);

// Throws Error if it is impossibly large.
std::size_t element_count(std::span<const std::size_t> shape);

// Returns the array whose element at index i is element offset + Σ i × strides of `bytes`. Before it allocates, it
// checks that all of them lie there, and that they are not far more than `bytes` holds.
Array strided_array(std::string_view bytes, std::string_view type, std::vector<std::size_t> shape,
                    std::span<const std::size_t> strides, std::size_t offset);
// The array takes up all of `bytes`.
Array dense_array(std::string_view bytes, std::string_view type, std::vector<std::size_t> shape,
                  bool fortran_order = false);

}  // namespace wordlaws
