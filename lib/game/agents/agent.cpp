#include "game/agents/agent.h"

#include <cmath>

#include "nn/kernels/basic.h"

namespace wordlaws {

Agent::Agent(nn::Backend& backend, const nn::ParameterLayout& layout, std::string stored_prefix)
    : prefix(std::move(stored_prefix)), backend_(backend), layout_(layout) {
  for (float*& arena : arenas_) arena = backend.allocate<float>(layout.size());
}

std::vector<float> Agent::read(const nn::Tensor& tensor, Array array) const {
  const std::vector<float> padded = backend_.download(arenas_[array] + tensor.offset, tensor.padded_size());
  std::vector<float> values;
  for (const std::size_t place : layout_.places(tensor)) values.push_back(padded[place]);
  return values;
}

void Agent::write(const nn::Tensor& tensor, Array array, const std::vector<float>& values) {
  const std::vector<std::size_t> places = layout_.places(tensor);
  std::vector<float> padded(tensor.padded_size());
  for (std::size_t i = 0; i < places.size(); ++i) padded[places[i]] = values.at(i);
  backend_.upload(arenas_[array] + tensor.offset, padded);
}

void Agent::reset(std::uint64_t seed) {
  for (const nn::Tensor& tensor : tensors()) write(tensor, kValues, tensor.shape.first_values(seed));
  for (const Array array : {kGradient, kFirstMoment, kSecondMoment}) clear(array);
  updates = 0;
}

void Agent::copy_weights(const Agent& other) {
  backend_.copy_bytes(arenas_[kValues], other.arenas_[kValues], layout_.size() * sizeof(float));
}

void Agent::update(const AdamSettings& adam, int* not_finite) {
  if (is_frozen) return clear_gradients();
  ++updates;
  const auto correction = [&](double decay) {
    return static_cast<float>(1 / (1 - std::pow(decay, static_cast<double>(updates))));
  };
  backend_.run(0, layout_.chunks(),
               {nn::Adam{.values = arenas_[kValues],
                         .gradients = arenas_[kGradient],
                         .first_moments = arenas_[kFirstMoment],
                         .second_moments = arenas_[kSecondMoment],
                         .rate = static_cast<float>(adam.learning_rate),
                         .l2 = static_cast<float>(adam.l2),
                         .first_correction = correction(0.9),
                         .second_correction = correction(0.999),
                         .not_finite = not_finite}});
}

}  // namespace wordlaws
