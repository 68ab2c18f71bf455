#include "nn/parameters.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <cmath>

#include "core/parallel.h"

namespace wordlaws::nn {

const Tensor& Parameters::declare(const Tensor& tensor) {
  const auto found =
      std::find_if(tensors_.begin(), tensors_.end(), [&](const Tensor& other) { return other.name == tensor.name; });
  if (found != tensors_.end()) {
    found->trained = found->trained || tensor.trained;
    return *found;
  }
  Tensor& made = tensors_.emplace_back(tensor);
  for (float** array : {&made.values, &made.gradient, &made.first_moment, &made.second_moment})
    *array = backend_.allocate<float>(made.size());
  return made;
}

void Parameters::initialise(std::uint64_t seed) {
  const Random random(seed, Purpose::kWeights);
  for (const Tensor& tensor : tensors_) {
    const std::uint64_t name = XXH3_64bits(tensor.name.data(), tensor.name.size());
    std::vector<float> values(tensor.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
      const auto bits = random.at(i, name);
      values[i] =
          tensor.spread * static_cast<float>(tensor.normal ? standard_normal(bits) : 2 * unit_interval(bits[0]) - 1);
    }
    backend_.upload(tensor.values, values);
  }
}

bool Parameters::update(std::uint64_t step, double rate, double l2) {
  const auto correction = [&](double decay) {
    return static_cast<float>(1 / (1 - std::pow(decay, static_cast<double>(step))));
  };
  for (const Tensor& tensor : tensors_) {
    if (!tensor.trained) continue;
    backend_.run(Work::kVector, 0, static_cast<int>(ceil_div(tensor.size(), Adam::kChunk)),
                 {Adam{tensor.values, tensor.gradient, tensor.first_moment, tensor.second_moment,
                       static_cast<std::ptrdiff_t>(tensor.size()), static_cast<float>(rate), static_cast<float>(l2),
                       correction(0.9), correction(0.999), not_finite_}});
  }
  int not_finite = 0;
  backend_.copy_bytes(&not_finite, not_finite_, sizeof not_finite);
  return not_finite == 0;
}

}  // namespace wordlaws::nn
