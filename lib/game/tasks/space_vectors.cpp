// Meanings that are real vectors, from a file.
#include <fmt/format.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <cmath>
#include <numeric>

#include "core/parse.h"
#include "game/tasks/space.h"
#include "io/binary.h"
#include "io/encoding.h"
#include "io/npy.h"
#include "io/table_reader.h"

namespace wordlaws {
namespace {

struct Vectors {
  std::size_t dimensions = 0;
  std::vector<float> values;
};

// The rows are converted some at a time, since the whole would take twice its size again as doubles.
Vectors vectors_in_array(std::string_view bytes) {
  constexpr std::size_t kValuesAtOnce = 1 << 20;
  const NpyFile file(bytes);
  const std::vector<std::size_t> shape = file.shape();
  if (shape.size() != 2 || shape[1] == 0) throw Error("the array must have two dimensions: meanings and features");
  if (element_count(shape) * element_size(file.type()) != file.data().size())
    throw Error("the array does not fill its file");
  const std::array<std::size_t, 2> strides{file.is_in_fortran_order() ? 1 : shape[1],
                                           file.is_in_fortran_order() ? shape[0] : 1};
  Vectors vectors{shape[1], {}};
  vectors.values.reserve(shape[0] * shape[1]);
  for (std::size_t first = 0, rows = 0; first < shape[0]; first += rows) {
    rows = std::min(shape[0] - first, kValuesAtOnce / shape[1] + 1);
    const Array part = strided_array(file.data(), file.type(), {rows, shape[1]}, strides, first * strides[0]);
    vectors.values.insert(vectors.values.end(), part.values.begin(), part.values.end());
  }
  return vectors;
}

// Besides names, pandas gives its columns the header 0, 1, 2 and so on.
bool is_header(const Row& row) {
  bool counts_up = row.size() > 1;
  for (std::size_t i = 0; i < row.size(); ++i) counts_up = counts_up && row[i] == std::to_string(i);
  const auto is_number = [](const std::string& field) { return to_real(field).has_value(); };
  return counts_up || row[0].empty() || std::none_of(row.begin(), row.end(), is_number);
}

Vectors vectors_in_table(Stream& stream) {
  refuse_binary(stream);
  TableReader table(stream);
  Vectors vectors;
  std::size_t first_column = 0;  // A first column with no name is the index of pandas or R.
  for (bool is_first = true; table.next(); is_first = false) {
    const Row& row = table.fields();
    if (is_first && row[0].empty()) first_column = 1;
    if (is_first) vectors.dimensions = row.size() - first_column;
    if (is_first && is_header(row)) continue;
    if (row.size() != first_column + vectors.dimensions)
      throw table.fault(
          fmt::format("a row of {} fields, where the first has {}", row.size(), first_column + vectors.dimensions));
    for (std::size_t i = first_column; i < row.size(); ++i) {
      const std::optional<double> value = to_real(row[i]);
      if (!value)
        throw table.fault(in_quotes(row[i]) + " is not a number; give only the features, parted by tabs or commas");
      vectors.values.push_back(static_cast<float>(*value));
    }
  }
  return vectors;
}

}  // namespace

Space read_vectors(const std::string& path) {
  Stream stream = open_text(path, "").stream;
  Vectors vectors = stream.peek(kHeadSize).starts_with("\x93NUMPY")
                        ? with_file_name(stream, [&] { return vectors_in_array(stream.peek_all()); })
                        : vectors_in_table(stream);
  if (vectors.values.empty()) throw Error(path + ": there are no vectors");
  const std::size_t count = vectors.values.size() / vectors.dimensions;
  if (count > kMostMeanings || vectors.dimensions > 1 << 20)
    throw Error(fmt::format("{}: there may be {} vectors of {} values at most", path, kMostMeanings, 1 << 20));
  const auto bad =
      std::find_if(vectors.values.begin(), vectors.values.end(), [](float value) { return !std::isfinite(value); });
  if (bad != vectors.values.end())
    throw Error(fmt::format("{}: vector {} has a value that is not finite", path,
                            (bad - vectors.values.begin()) / vectors.dimensions + 1));
  Space space{1, static_cast<int>(count), std::vector<int>(count), std::vector<double>(count, 1), {}, {}};
  std::iota(space.values.begin(), space.values.end(), 0);
  space.dimensions = static_cast<int>(vectors.dimensions);
  space.digest = XXH3_64bits(vectors.values.data(), vectors.values.size() * sizeof(float));
  space.features = std::make_shared<const std::vector<float>>(std::move(vectors.values));
  return space;
}

}  // namespace wordlaws
