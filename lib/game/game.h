// Puts a game together from its settings.
#pragma once

#include "game/agents/agent.h"
#include "game/estimators/objective.h"
#include "game/step.h"
#include "game/tasks/meanings.h"

namespace wordlaws {

// The games of one run, such as one for training and one for evaluation, share this.
struct Environment {
  Environment(nn::Backend& device, const GameSettings& game_settings, const Space& space);

  SenderShape sender_shape(const std::optional<nn::SoftSequences>& soft) const;
  ObjectiveState read_state() const { return backend.download(memory.state, 1)[0]; }

  nn::Backend& backend;
  const GameSettings& settings;
  MeaningTable meanings;
  nn::ParameterLayout sender_layout, receiver_layout;
  ObjectiveMemory memory;
};

// A game holds the activations, and any agents may take their seats in it. All its memory is taken when it is made.
class Game {
 public:
  // A game for training always plays `rows` at once, and one for evaluation up to so many, without noise.
  Game(Environment& environment, nn::Use use, nn::Precision precision, int rows);

  // It must be called after their weights have changed, and before they play.
  void seat(const Agent& sender, const Agent& receiver);

  // These are as in step.h.
  void step(const nn::BatchRng& rng) { wordlaws::step(*task_, sender_, receiver_, *estimator_, rng); }
  void play(const std::vector<int>& meanings, const Round& round);
  void backward(std::uint64_t number) { wordlaws::backward(*task_, sender_, receiver_, *estimator_, number); }

  // These describe the last batch.
  std::vector<Utterance> utterances() const;
  std::vector<Receiver::StackActions> stack_actions() const { return receiver_.stack_actions(task_->rows()); }

 private:
  nn::Backend& backend_;
  nn::Network sender_network_, receiver_network_;
  Sender sender_;
  Receiver receiver_;
  std::unique_ptr<Task> task_;
  std::unique_ptr<Estimator> estimator_;
  float* entropies_;  // They are [rows].
};

// Returns the layers that the same game has in PyTorch whether or not it trains them.
std::vector<nn::LinearShape> optional_layers(const GameSettings& settings);

}  // namespace wordlaws
