#include "io/array.h"

#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <numeric>

#include "core/error.h"

namespace wordlaws {
namespace {

template <class T>
double element_of(const char* bytes) {
  T value{};
  std::memcpy(&value, bytes, sizeof value);
  return static_cast<double>(value);
}

double half_of(const char* bytes) {
  const auto bits = static_cast<int>(element_of<std::uint16_t>(bytes));
  const int exponent = bits >> 10 & 31, fraction = bits & 1023;
  const double size = exponent == 31  ? HUGE_VAL
                      : exponent == 0 ? std::ldexp(fraction, -24)
                                      : std::ldexp(1024 + fraction, exponent - 25);
  return bits >= 0x8000 ? -size : size;
}

double bfloat_of(const char* bytes) {
  return std::bit_cast<float>(static_cast<std::uint32_t>(element_of<std::uint16_t>(bytes)) << 16);
}

using ElementReader = double (*)(const char*);

ElementReader reader_for(std::string_view type) {
  if (type == "f8") return element_of<double>;
  if (type == "f4") return element_of<float>;
  if (type == "f2") return half_of;
  if (type == "B2") return bfloat_of;
  if (type == "i8") return element_of<std::int64_t>;
  if (type == "i4") return element_of<std::int32_t>;
  if (type == "i2") return element_of<std::int16_t>;
  if (type == "i1") return element_of<std::int8_t>;
  if (type == "u8") return element_of<std::uint64_t>;
  if (type == "u4") return element_of<std::uint32_t>;
  if (type == "u2") return element_of<std::uint16_t>;
  if (type == "u1" || type == "b1") return element_of<std::uint8_t>;
  throw Error("elements of type " + in_quotes(type) + " are not read; save them as little-endian integers or floats");
}

std::size_t checked_product(std::size_t a, std::size_t b) {
  std::size_t product = 0;
  if (__builtin_mul_overflow(a, b, &product) || product > std::size_t{1} << 56)
    throw Error("an array's shape is impossibly large");
  return product;
}

}  // namespace

std::size_t element_size(std::string_view type) {
  reader_for(type);
  return static_cast<std::size_t>(type[1] - '0');
}

std::size_t element_count(std::span<const std::size_t> shape) {
  return std::accumulate(shape.begin(), shape.end(), std::size_t{1}, checked_product);
}

Array strided_array(std::string_view bytes, std::string_view type, std::vector<std::size_t> shape,
                    std::span<const std::size_t> strides, std::size_t offset) {
  const ElementReader read = reader_for(type);
  const std::size_t size = element_size(type), stored = bytes.size() / size;
  if (shape.size() != strides.size() || shape.size() > 8) throw Error("an array's shape is malformed");
  std::size_t count = 1, last = checked_product(offset, 1);
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    if (shape[axis] == 0) return {{0}, {}};
    count = checked_product(count, shape[axis]);
    last += checked_product(shape[axis] - 1, strides[axis]);
  }
  // A tensor that was expanded repeats its elements.
  constexpr std::size_t kMostRepeated = 1 << 24;
  if (count > std::max(stored, kMostRepeated) || last >= stored)
    throw Error("an array is larger than its data: the file is truncated or damaged");
  Array array{std::move(shape), std::vector<double>(count)};
  std::vector<std::size_t> index(strides.size());
  for (double& value : array.values) {
    value = read(bytes.data() + offset * size);
    for (std::size_t axis = index.size(); axis-- > 0; index[axis] = 0) {
      offset += strides[axis];
      if (++index[axis] < array.shape[axis]) break;
      offset -= array.shape[axis] * strides[axis];
    }
  }
  return array;
}

Array dense_array(std::string_view bytes, std::string_view type, std::vector<std::size_t> shape, bool fortran_order) {
  std::vector<std::size_t> strides(shape.size());
  std::size_t count = 1;
  for (std::size_t i = 0; i < shape.size(); ++i) {
    const std::size_t axis = fortran_order ? i : shape.size() - 1 - i;
    strides[axis] = count;
    count = checked_product(count, shape[axis]);
  }
  if (count * element_size(type) < bytes.size()) throw Error("more data follows the array; give one array a file");
  return strided_array(bytes, type, std::move(shape), strides, 0);
}

}  // namespace wordlaws
