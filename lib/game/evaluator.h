// Plays a model without training it, in f32.
#pragma once

#include "game/game.h"
#include "io/json.h"

namespace wordlaws {

class Evaluator {
 public:
  explicit Evaluator(Model& model);

  // Every meaning in turn with the sender's likeliest symbols, a batch at a time.
  void play_all(const std::function<void(const Game&)>& visit);
  Language language();
  // The sender's own random messages for these meanings, which are draws `first`, `first` + 1, … of a sample.
  void sample(std::span<const int> meanings, std::uint64_t seed, std::uint64_t first,
              const std::function<void(const Game&)>& visit);

 private:
  void play(std::span<const int> meanings, nn::Choice choice, nn::Dice dice,
            const std::function<void(const Game&)>& visit);

  Model& model_;
  int rows_;
  Game game_;
};

// A line of log.jsonl, but for its time.
Json::Object log_entry(const Model& model, const Language& language);

}  // namespace wordlaws
