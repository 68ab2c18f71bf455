// Its state depends on the meaning and the symbols so far, so its tree has the meanings on its first level.
#pragma once

#include "game/encoder.h"
#include "nn/head.h"
#include "nn/recurrent.h"

namespace wordlaws {

class Sender {
 public:
  Sender(nn::Context& context, const Model& model, int rows);

  const nn::Messages& messages() const { return messages_; }
  const nn::Tree& tree() const { return tree_; }
  const nn::Matrix& states() const { return cell_.states(); }
  const nn::Head& output() const { return output_; }

  // Under Choice::kGiven the symbols are `given`, max_length a row.
  void speak(const int* meanings, int rows, nn::Choice choice, const nn::Dice& dice, const std::vector<int>& given);
  // From the weights of output().
  void backward(const float* entropy_weights);

 private:
  const Model& model_;
  nn::Messages messages_;
  nn::Tree tree_;
  std::unique_ptr<Encoder> encoder_;
  nn::Recurrent cell_;
  nn::Head output_;
};

}  // namespace wordlaws
