#include "nn/cell_input.h"

#include "nn/dense_input.h"
#include "nn/symbol_table.h"

namespace wordlaws::nn {
namespace {

const Tensor* declare_start(Network& network, const CellShape& shape) {
  if (shape.start_name.empty()) return nullptr;
  return &network.declare({shape.start_name, {}, {shape.embedding}, {Initialiser::kNormal, 0.01F}});
}

std::vector<int> input_blocks(const CellShape& shape) {
  if (shape.fed_back == 0) return {shape.embedding};
  return {shape.embedding, shape.fed_back};
}

}  // namespace

TensorShape CellShape::weight(const std::string& part, std::vector<int> columns) const {
  return {name + "." + part + suffix, std::vector<int>(cell_type(kind).gates, hidden), std::move(columns),
          Initialiser::for_inputs(hidden)};
}

TensorShape CellShape::bias(const std::string& part) const {
  TensorShape shape = weight(part, {});
  std::swap(shape.rows, shape.columns);
  return shape;
}

InputWeights::InputWeights(Network& network, const CellShape& shape)
    : type(cell_type(shape.kind)),
      hidden(shape.hidden),
      pitch(network.layout().pitch(shape.hidden)),
      weight(network.declare(shape.weight("weight_ih", input_blocks(shape)))),
      projection(network, weight),
      network_(network),
      input_bias_(network.declare(shape.bias("bias_ih"))),
      hidden_bias_(network.declare(shape.bias("bias_hh"))) {}

TableParts InputWeights::parts(TensorPart of, const Matrix& products, const Matrix& table) const {
  return {.gates = type.gates,
          .hidden = hidden,
          .pitch = pitch,
          .block_of_gate = type.block_of_gate,
          .products = products,
          .table = table,
          .input_bias = (network_.*of)(input_bias_),
          .hidden_bias = (network_.*of)(hidden_bias_)};
}

Embedding::Embedding(Network& network, const CellShape& shape)
    : weight(network.declare(
          {shape.embedding_name + ".weight", {shape.symbols}, {shape.embedding}, {Initialiser::kNormal, 1}})),
      start(declare_start(network, shape)),
      network_(network) {}

SymbolVectors Embedding::vectors(TensorPart of) const {
  return {.embedding = {(network_.*of)(weight), weight.stride},
          .start = start != nullptr ? (network_.*of)(*start) : nullptr,
          .symbols = weight.shape.rows[0],
          .width = weight.shape.columns[0]};
}

std::unique_ptr<CellInput> CellInput::make(Network& network, const Trie& trie, const CellShape& shape,
                                           const InputWeights& weights) {
  if (shape.rows) return std::make_unique<DenseInput>(network, trie, weights, *shape.rows, shape.embedding);
  if (shape.soft) return std::make_unique<SoftSymbols>(network, trie, shape, weights, *shape.soft);
  return std::make_unique<SymbolTable>(network, trie, shape, weights);
}

}  // namespace wordlaws::nn
