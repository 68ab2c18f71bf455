// Plays batches with a model, and for training finds their gradients. All its memory is taken when it is made.
#pragma once

#include "game/objective.h"
#include "language/language.h"

namespace wordlaws {

class Game {
 public:
  enum Use { kTraining, kEvaluation };
  // A game for training always plays `rows` at once; one for evaluation up to so many, without noise.
  Game(Model& model, Use use, nn::Precision precision, int rows);

  // After the model's weights have changed, and before it plays.
  void refresh() { model_.backend.refresh(context_.weights); }

  void draw_meanings(const nn::Dice& dice);
  void set_meanings(const std::vector<int>& meanings);
  void play(nn::Choice choice, const nn::Dice& dice, const std::vector<int>& given_symbols = {});
  // Adds the batch's gradients to the model's, and moves its baselines and β.
  void backward();

  // All of that for the model's next step, and Adam's update. Returns false if a weight is no longer finite.
  bool train_step();

  // Of the last batch.
  std::vector<Utterance> utterances() const;
  // Pop, push and read, for each symbol of each message. The receiver has a stack.
  std::vector<std::vector<std::array<float, 3>>> stack_actions() const;

 private:
  const float* log_prior() const { return learned_prior_ ? learned_prior_->scores() : fixed_prior_.scores; }

  Model& model_;
  nn::Context context_;
  int rows_;
  int* meanings_;
  Sender sender_;
  nn::Messages heard_;
  Receiver receiver_;
  Decoder decoder_;
  std::optional<nn::Head> learned_prior_;
  nn::ScorePrior fixed_prior_{};
  std::optional<Objective> objective_;
};

}  // namespace wordlaws
