// What a recurrent cell reads at each node, as the row that this adds to its gates.
#pragma once

#include <optional>

#include "nn/kernels/soft.h"
#include "nn/kernels/table.h"
#include "nn/linear.h"
#include "nn/trie.h"

namespace wordlaws::nn {

struct CellShape {
  std::string embedding_name;
  std::string name;          // Its weights are NAME.weight_ihSUFFIX, and so on.
  std::string suffix{};      // PyTorch's whole layers have "_l0", and its cells nothing.
  std::string start_name{};  // If it is not empty, a learnt vector of this name is one more symbol.
  CellKind kind;
  int symbols, embedding, hidden;
  int fed_back = 0;  // So many more inputs follow the embedding.
  bool normalise = false;
  // With either of these, it does not read the trie's symbols. The second is [nodes, embedding].
  std::optional<SoftSequences> soft{};
  std::optional<Matrix> rows{};

  // These describe weights with the given blocks of columns, and a bias.
  TensorShape weight(const std::string& part, std::vector<int> columns) const;
  TensorShape bias(const std::string& part) const;
};

// It chooses a tensor's values or its gradient.
using TensorPart = float* (Network::*)(const Tensor&) const;

// These are the tensors that turn an input into a row of gates, with both of the cell's biases.
class InputWeights {
 public:
  InputWeights(Network& network, const CellShape& shape);

  TableParts parts(TensorPart of, const Matrix& products, const Matrix& table) const;
  // The products are so wide, and the rows of gates so.
  int product_width() const { return type.gates * pitch; }
  int row_width() const { return kCellBlocks * pitch; }

  const CellType& type;
  int hidden, pitch;
  // Its first block of columns is for the input, and the second for what is fed back.
  const Tensor& weight;
  Projection projection;

 private:
  Network& network_;
  const Tensor &input_bias_, &hidden_bias_;
};

// These are the vectors of a cell's symbols, and its start vector if it has one.
class Embedding {
 public:
  Embedding(Network& network, const CellShape& shape);
  SymbolVectors vectors(TensorPart of) const;

  const Tensor &weight, *start;

 private:
  Network& network_;
};

class CellInput {
 public:
  static std::unique_ptr<CellInput> make(Network& network, const Trie& trie, const CellShape& shape,
                                         const InputWeights& weights);
  virtual ~CellInput() = default;

  // It is called once for each batch, before any level.
  virtual void prepare() {}
  virtual InputRows rows_at(int level) = 0;
  // `d_gates` is [nodes, kCellBlocks × pitch]. Returns the gradient of the level's inputs, if they are dense rows.
  virtual Sparse backward_level(int /*level*/, const Matrix& /*d_gates*/) { return {}; }
  // Adds the gradients of its tensors, over the nodes from `first` on.
  virtual void add_gradient(const Matrix& d_gates, int first) = 0;
};

}  // namespace wordlaws::nn
