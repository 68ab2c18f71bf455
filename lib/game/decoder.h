// From the receiver's output to a guess at the meaning, and its loss.
#pragma once

#include "game/receiver.h"
#include "nn/head.h"

namespace wordlaws {

class Decoder {
 public:
  Decoder(nn::Context& context, const Model& model, const Receiver& receiver, int* message_lengths, int rows);

  void guess(const int* meanings, int rows);
  // Returns the gradient of the mean loss at the receiver's outputs.
  nn::Sparse backward();

  // By row. Guesses are Model::table_width() wide. In evaluation a writer is shown its own, and there are no losses.
  const int* guesses() const { return guesses_; }
  const float* losses() const { return losses_; }
  const float* right() const { return right_; }

 private:
  // An LSTM that starts from the receiver's last output and writes the string. Its tree's first level is the
  // receiver's nodes at which a message ends, in their order.
  struct Writer {
    Writer(nn::Context& context, const Model& model, const nn::Tree& receiver_tree, int rows);
    nn::Tree tree;
    nn::Recurrent cell;
    nn::Selection endings;
  };
  void write(Writer& writer, int rows);

  const Model& model_;
  const Receiver& receiver_;
  MeaningRows meanings_;
  std::unique_ptr<Writer> writer_;
  bool writes_alone_;
  int *guesses_, *guess_lengths_;
  nn::Targets at_messages_, targets_, written_;
  int groups_, positions_;
  float *losses_, *right_;
  nn::Head head_;
};

}  // namespace wordlaws
