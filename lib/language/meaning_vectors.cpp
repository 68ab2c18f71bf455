#include "language/meaning_vectors.h"

#include <cmath>
#include <numeric>

#include "core/error.h"
#include "core/parse.h"

namespace wordlaws {
namespace {

std::optional<std::vector<double>> numbers_of(const Utterance& said) {
  std::vector<double> numbers;
  for (const std::string_view value : split(said.meaning, ',')) {
    const std::optional<double> number = to_real(value);
    if (!number || !std::isfinite(*number)) return std::nullopt;
    numbers.push_back(*number);
  }
  return numbers;
}

}  // namespace

bool has_real_meanings(const Language& language) {
  bool has_fraction = false;
  for (const Utterance& said : language.utterances) {
    const auto numbers = numbers_of(said);
    if (!numbers) return false;
    for (const double number : *numbers) has_fraction = has_fraction || number != std::floor(number);
  }
  return has_fraction;
}

MeaningDistance meaning_distance_for(const Language& language, MeaningDistance chosen) {
  if (chosen != MeaningDistance::kAuto) return chosen;
  return has_real_meanings(language) ? MeaningDistance::kEuclidean : MeaningDistance::kHamming;
}

// Between vectors of length 1, the squared Euclidean distance is twice the cosine distance.
MeaningVectors::MeaningVectors(const Language& language, std::span<const std::size_t> rows, MeaningDistance distance) {
  double largest = 0;
  for (const std::size_t row : rows) {
    const Utterance& said = language.utterances[row];
    const auto numbers = numbers_of(said);
    if (!numbers) throw Error("the meaning " + in_quotes(said.meaning) + " is not a vector of numbers");
    if (columns_.empty()) columns_.resize(numbers->size());
    if (numbers->size() != width()) throw Error("the meanings differ in their number of values");
    double length = 1;
    if (distance == MeaningDistance::kCosine)
      length =
          std::accumulate(numbers->begin(), numbers->end(), 0.0, [](double a, double b) { return std::hypot(a, b); });
    if (length == 0) throw Error("a meaning of zeros has no cosine distance");
    for (std::size_t i = 0; i < width(); ++i) {
      columns_[i].push_back((*numbers)[i] / length);
      largest = std::max(largest, std::abs(columns_[i].back()));
    }
  }
  // A power of two scales them under 1 without rounding.
  const int exponent = largest > 0 ? std::ilogb(largest) + 1 : 0;
  for (std::vector<double>& column : columns_) {
    for (double& value : column) value = std::ldexp(value, -exponent);
    column.resize(column.size() + PairProblem::kBlock);
  }
}

std::array<double, PairProblem::kBlock> MeaningVectors::separations(std::size_t block, std::size_t other) const {
  std::array<double, PairProblem::kBlock> squares{};
  for (const std::vector<double>& column : columns_) {
    const double own = column[other], *const values = &column[block * PairProblem::kBlock];
    for (std::size_t lane = 0; lane < squares.size(); ++lane)
      squares[lane] += (values[lane] - own) * (values[lane] - own);
  }
  return squares;
}

}  // namespace wordlaws
