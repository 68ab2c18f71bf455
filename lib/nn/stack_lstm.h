// A neural stack and the recurrent cell that controls it, over a trie.
#pragma once

#include "nn/kernels/stack.h"
#include "nn/recurrent.h"
#include "nn/sequence_layer.h"

namespace wordlaws::nn {

// This chooses what a Stack LSTM gives as its output. Its context is always the vector read.
enum class StackOutput { kRead, kController };

struct StackShape {
  std::string name;  // Its tensors are NAME.value, NAME.actions and NAME.entry_norm.
  int depth;
  Branching branching;  // Random branching needs a trie with no shared nodes.
  std::array<float, kStackActions> bounds;
  StackOutput output = StackOutput::kRead;
  bool normalises_entries = false;

  LinearShape actions(int width) const { return {name + ".actions", width, kStackActions}; }
};

class StackLstm final : public SequenceLayer {
 public:
  // The stack's vectors are as wide as the controller's state, which is fed the last one read.
  StackLstm(Network& network, const Trie& trie, CellShape controller, const StackShape& shape);

  const Matrix& outputs() const override { return output_ == StackOutput::kRead ? tape_.reads : controller_.outputs(); }
  const Matrix& contexts() const override { return tape_.reads; }
  // The strengths of pop, push and read are [nodes, kStackActions], in f32.
  const Matrix& actions() const { return tape_.actions; }

  void prepare() override { controller_.prepare(); }
  void step(int level, const BatchRng& rng) override;
  void backward(const Sparse& d_outputs, const Sparse& d_contexts) override;

 private:
  struct Norm {
    Norm(Network& network, const std::string& name, std::size_t nodes, int width);
    const Tensor &gain, &shift;
    Matrix normalised, normalisers, d_gains, d_shifts;  // They are as EntryNorm and StackBackward say.
    std::unique_ptr<IndexedSum> sum;
  };
  EntryNorm entry_norm() const;
  // Returns the gradient of the level's controller states.
  Sparse backward_level(int level, const Inflows& d_read);

  Network& network_;
  const Trie& trie_;
  StackOutput output_;
  StackTape tape_;
  Recurrent controller_;
  Linear value_;
  std::optional<Linear> action_;
  std::optional<Norm> norm_;
  // These are as StackForward and StackBackward say, and the last is [a level's nodes, width].
  Matrix value_products_, action_products_, d_reads_, d_strengths_, d_values_, d_actions_, d_controller_;
};

}  // namespace wordlaws::nn
