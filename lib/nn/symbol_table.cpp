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

SymbolTable::SymbolTable(Network& network, const Trie& trie, const CellShape& shape)
    : network_(network),
      trie_(trie),
      type_(cell_type(shape.kind)),
      hidden_(shape.hidden),
      pitch_(network.layout().pitch(shape.hidden)),
      rows_(shape.symbols + (shape.start_name.empty() ? 0 : 1)),
      embedding_(network.declare(
          {shape.embedding_name + ".weight", {shape.symbols}, {shape.embedding}, {Initialiser::kNormal, 1}})),
      start_(declare_start(network, shape)),
      input_weights_(network.declare(shape.weight("weight_ih", input_blocks(shape)))),
      input_bias_(network.declare(shape.bias("bias_ih"))),
      hidden_bias_(network.declare(shape.bias("bias_hh"))),
      projection_(network, input_weights_),
      sum_(IndexedSum::make(network, {.rows = trie.capacity(),
                                      .width = kCellBlocks * pitch_,
                                      .precision = network.precision(),
                                      .classes = rows_})),
      vectors_(network.backend().matrix(rows_, shape.embedding, network.precision())),
      d_vectors_(network.tape(rows_, shape.embedding)),
      products_(network.backend().local(rows_, type_.gates * pitch_)),
      d_products_(network.tape(rows_, type_.gates * pitch_, network.precision())),
      table_(network.backend().matrix(rows_, kCellBlocks * pitch_)),
      d_table_(network.tape(rows_, kCellBlocks * pitch_)) {}

SymbolVectors SymbolTable::vectors(TensorPart of) const {
  return {.embedding = {(network_.*of)(embedding_), embedding_.stride},
          .start = start_ != nullptr ? (network_.*of)(*start_) : nullptr,
          .symbols = embedding_.shape.rows[0],
          .width = embedding_.shape.columns[0]};
}

TableParts SymbolTable::parts(TensorPart of, const Matrix& products, const Matrix& table) const {
  return {.gates = type_.gates,
          .hidden = hidden_,
          .pitch = pitch_,
          .block_of_gate = type_.block_of_gate,
          .products = products,
          .table = table,
          .input_bias = (network_.*of)(input_bias_),
          .hidden_bias = (network_.*of)(hidden_bias_)};
}

void SymbolTable::make() {
  network_.backend().run(0, rows_,
                         {GatherVectors{vectors(&Network::values), vectors_}, projection_.forward(vectors_, products_),
                          FinishTable{parts(&Network::values, products_, table_)}});
}

void SymbolTable::add_gradient(const Matrix& d_gates, int first) {
  Backend& backend = network_.backend();
  backend.copy_bytes(d_table_.data, nullptr, static_cast<std::size_t>(d_table_.address(rows_) - d_table_.address(0)));
  sum_->add(d_gates, first, trie_.size(), d_table_, {trie_.view().symbol + first});
  backend.run(0, type_.gates, {TableBackward{parts(&Network::gradient, d_products_, d_table_), rows_}});
  projection_.add_gradient(d_products_, vectors_, 0, rows_);
  backend.run(
      0, rows_,
      {projection_.backward(d_products_, d_vectors_), AddVectorGradients{d_vectors_, vectors(&Network::gradient)}});
}

}  // namespace wordlaws::nn
