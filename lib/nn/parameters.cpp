#include "nn/parameters.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/parallel.h"
#include "core/random.h"
#include "nn/kernels/basic.h"

namespace wordlaws::nn {
namespace {

// A tensor begins on a cache line.
constexpr std::size_t kTensorAlignment = 16;

std::size_t total_of(const std::vector<int>& blocks) {
  return blocks.empty() ? 1 : std::accumulate(blocks.begin(), blocks.end(), std::size_t{0});
}

int padded_total_of(const std::vector<int>& blocks, const Layout& layout) {
  int total = blocks.empty() ? layout.pitch(1) : 0;
  for (const int block : blocks) total += layout.pitch(block);
  return total;
}

// Returns where each row or column lies, once the blocks are padded.
std::vector<std::size_t> padded_places(const std::vector<int>& blocks, const Layout& layout) {
  if (blocks.empty()) return {0};
  std::vector<std::size_t> places;
  std::size_t first = 0;
  for (const int block : blocks) {
    for (int i = 0; i < block; ++i) places.push_back(first + i);
    first += layout.pitch(block);
  }
  return places;
}

// Lists at(row, column) for all of a tensor's values, in PyTorch's order.
template <class At>
auto in_pytorch_order(const TensorShape& shape, const At& at) {
  const std::size_t rows = total_of(shape.rows), columns = total_of(shape.columns);
  std::vector<decltype(at(0, 0))> listed(rows * columns);
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t column = 0; column < columns; ++column)
      listed[shape.transposed ? column * rows + row : row * columns + column] = at(row, column);
  }
  return listed;
}

}  // namespace

Initialiser Initialiser::for_inputs(int inputs) { return {kUniform, 1 / std::sqrt(static_cast<float>(inputs))}; }

std::vector<std::uint64_t> TensorShape::extents() const {
  if (rows.empty()) return {total_of(columns)};
  if (transposed) return {total_of(columns), total_of(rows)};
  return {total_of(rows), total_of(columns)};
}

std::vector<float> TensorShape::first_values(std::uint64_t seed) const {
  const Random random(seed, Purpose::kWeights);
  const std::uint64_t hash = XXH3_64bits(name.data(), name.size()), width = total_of(columns);
  return in_pytorch_order(*this, [&](std::size_t row, std::size_t column) {
    if (initialiser.kind == Initialiser::kConstant) return initialiser.scale;
    const auto bits = random.at(row * width + column, hash);
    const double draw =
        initialiser.kind == Initialiser::kNormal ? standard_normal(bits) : 2 * unit_interval(bits[0]) - 1;
    return initialiser.scale * static_cast<float>(draw);
  });
}

const Tensor& ParameterLayout::declare(const TensorShape& shape) {
  const auto found = std::find_if(tensors_.begin(), tensors_.end(),
                                  [&](const Tensor& other) { return other.shape.name == shape.name; });
  if (found != tensors_.end()) return *found;
  tensors_.push_back({shape, used_, padded_total_of(shape.rows, layout_), padded_total_of(shape.columns, layout_)});
  used_ += ceil_div(tensors_.back().padded_size(), kTensorAlignment) * kTensorAlignment;
  return tensors_.back();
}

int ParameterLayout::chunks() const { return static_cast<int>(ceil_div(used_, Adam::kChunk)); }
std::size_t ParameterLayout::size() const { return ceil_div(used_, Adam::kChunk) * Adam::kChunk; }

std::vector<std::size_t> ParameterLayout::places(const Tensor& tensor) const {
  const auto rows = padded_places(tensor.shape.rows, layout_), columns = padded_places(tensor.shape.columns, layout_);
  return in_pytorch_order(
      tensor.shape, [&](std::size_t row, std::size_t column) { return rows[row] * tensor.stride + columns[column]; });
}

}  // namespace wordlaws::nn
