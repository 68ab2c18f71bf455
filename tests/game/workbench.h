// A small model and its game for training, from lines of a config file.
#pragma once

#include <numeric>

#include "game/reference.h"
#include "game/streams.h"
#include "runs/config.h"
#include "support/device.h"
#include "support/harness.h"

namespace wordlaws {

struct Workbench {
  // Settings are separated by semicolons.
  explicit Workbench(std::string config, nn::Precision precision = nn::Precision::kF32,
                     std::unique_ptr<nn::Backend> device = tested_backend())
      : backend(std::move(device)),
        settings(settings_of(std::move(config), precision)),
        space(make_space(settings, settings.seed)),
        model(*backend, settings, space, nn::Use::kTraining),
        game(*model.training) {
    model.schedule->begin();
    // Gains of 1 and shifts of 0 would hide their misuse.
    const auto [sender, receiver] = model.schedule->reported();
    for (const nn::Tensor& tensor : receiver.tensors()) {
      nn::TensorShape shape = tensor.shape;
      if (std::exchange(shape.initialiser, {nn::Initialiser::kUniform, 1}).kind == nn::Initialiser::kConstant)
        receiver.write(tensor, Agent::kValues, shape.first_values(1));
    }
    game.seat(sender, receiver);
    reset();
  }

  static Settings settings_of(std::string config, nn::Precision precision) {
    std::replace(config.begin(), config.end(), ';', '\n');
    Settings parsed = settings_from("test", config);
    parsed.precision = precision;
    return parsed;
  }

  // Clears the gradients, and gives the baselines and β values that show if they are misused.
  void reset() {
    for (Agent* agent : model.schedule->agents()) agent->clear_gradients();
    backend->upload(model.environment.memory.state, {state});
    std::vector<float> baselines(space.size());
    for (int i = 0; i < space.size(); ++i) baselines[i] = input_baseline(i);
    backend->upload(model.environment.memory.input_baselines, baselines);
  }
  static float input_baseline(int meaning) { return 0.25F * static_cast<float>(meaning % 5); }

  // Plays the rows' messages, and fills in what was heard and the strengths drawn.
  void play(std::vector<reference::Row>& rows) {
    std::vector<int> meanings, symbols;
    for (const reference::Row& row : rows) {
      meanings.push_back(row.meaning);
      symbols.insert(symbols.end(), row.message.begin(), row.message.end());
      symbols.resize(meanings.size() * settings.max_length);
    }
    game.play(meanings, {rng, nn::Choice::kGiven, symbols});
    const auto said = game.utterances();
    for (std::size_t i = 0; i < rows.size(); ++i) rows[i].heard = said[i].message;
    for (std::size_t i = 0; i < rows.size(); ++i) add_draws(rows[i], static_cast<int>(i), meanings);
    if (settings.branching != nn::Branching::kRandom) return;
    const auto actions = game.stack_actions();
    for (std::size_t i = 0; i < rows.size(); ++i) rows[i].random_strengths = actions[i];
  }

  // Repeats the engine's draws for one game.
  void add_draws(reference::Row& row, int number, const std::vector<int>& batch) const {
    const auto uniforms = [&](std::uint64_t stream, int position, int count) {
      reference::Vector drawn(count);
      for (int i = 0; i < count; ++i)
        drawn[i] = (static_cast<double>(
                        rng.in_stream(stream).at(number, position * ((count + 3) / 4) + i / 4).at(i % 4) >> 41) +
                    0.5) *
                   0x1p-23;
      return drawn;
    };
    for (int position = 0; position < settings.max_length; ++position) {
      for (double& each : row.gumbel_noise.emplace_back(uniforms(kSymbolStream, position, settings.alphabet)))
        each = -std::log(-std::log(each));
      for (double& each : row.dropout_masks.emplace_back(uniforms(kReceiverStream, position, settings.receiver_hidden)))
        each = each < settings.dropout ? 0 : 1 / (1 - settings.dropout);
    }
    row.temperature = settings.temperature * std::pow(settings.temperature_decay, kStep - 1);
    if (!settings.discriminates()) return;
    std::vector<int> others;
    for (int other = 0; other < space.size(); ++other) {
      if (other != row.meaning && space.is_test[other] == space.is_test[row.meaning]) others.push_back(other);
    }
    for (int i = 0; i + 1 < settings.candidates.value_or(0); ++i)
      row.distractors.push_back(
          others[below(rng.in_stream(kCandidateStream).at(number, i / 4).at(i % 4), others.size())]);
    if (!settings.candidates)
      std::remove_copy(batch.begin(), batch.end(), std::back_inserter(row.distractors), row.meaning);
  }

  void backward() { game.backward(kStep); }

  reference::Tensors weights() const { return reference::tensors_of(model, Agent::kValues); }
  reference::Tensors gradients() const { return reference::tensors_of(model, Agent::kGradient); }

  static constexpr std::uint64_t kStep = 3;
  const ObjectiveState state{0.7F, 0.4F, 1, 0, 0.99F, 0};
  const nn::BatchRng rng{Random(1, Purpose::kTest), kStep, 0};
  std::unique_ptr<nn::Backend> backend;
  Settings settings;
  Space space;
  Model model;
  Game& game;
};

// Checks each tensor's gradient against central differences of `function`, along a random direction and along the
// gradient itself, which between them miss no entry.
template <class Function>
void check_gradients(const reference::Tensors& gradients, reference::Tensors weights, const Function& function,
                     bool with_critic = true) {
  constexpr double kStep = 1e-6;
  Draws draws(1);
  for (const auto& entry : gradients) {
    const reference::Vector &gradient = entry.second, original = weights[entry.first];
    if (!with_critic && entry.first.starts_with("critic")) continue;
    const double norm = std::sqrt(std::inner_product(gradient.begin(), gradient.end(), gradient.begin(), 0.0));
    for (const bool is_random : {true, false}) {
      reference::Vector direction = gradient;
      for (double& value : direction) value = is_random ? draws.normal() : value / (norm + 1e-30);
      const auto at = [&](double step) {
        for (std::size_t i = 0; i < original.size(); ++i) weights[entry.first][i] = original[i] + step * direction[i];
        return function(weights);
      };
      const double difference = (at(kStep) - at(-kStep)) / (2 * kStep);
      INFO(entry.first << ", whose gradient has norm " << norm);
      // The engine rounds to f32 at every step.
      CHECK(std::inner_product(gradient.begin(), gradient.end(), direction.begin(), 0.0) ==
            near(difference, 1e-4 * norm + 2e-6));
    }
    weights[entry.first] = original;
  }
}

}  // namespace wordlaws
