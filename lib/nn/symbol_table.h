// An embedding times a cell's input weights, with the cell's biases: one row of gates for each symbol, made once a
// step.
#pragma once

#include "nn/linear.h"
#include "nn/tree.h"

namespace wordlaws::nn {

struct CellShape {
  std::string embedding_name, name, suffix;  // its weights are NAME.weight_ihSUFFIX and so on
  std::string start_name;                    // of a learnt vector that is one more symbol, or empty
  CellKind kind;
  int symbols, embedding, hidden;
  int fed_back = 0;  // inputs after the embedding
  bool normalise = false;

  int gates() const { return (kind == CellKind::kLstm ? 4 : 3) * hidden; }
  const Tensor& declare(Parameters& parameters, const std::string& part, int rows, int columns) const;
};

class SymbolTable {
 public:
  SymbolTable(Context& context, const CellShape& shape);

  const Tensor& input_weights() const { return input_weights_; }
  const Matrix& table() const { return table_; }
  void make();
  // From the gradients of the gates of the tree's nodes from `first` on.
  void add_gradient(const Matrix& d_gates, const Tree& tree, int first);

 private:
  Backend& backend_;
  CellKind kind_;
  int hidden_, rows_;
  const Tensor &embedding_, *start_, &input_weights_, &input_bias_, &hidden_bias_;
  Projection projection_;
  IndexedSum sum_;
  Matrix vectors_, products_, table_, d_table_, d_products_, d_vectors_;
};

}  // namespace wordlaws::nn
