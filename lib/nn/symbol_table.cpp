#include "nn/symbol_table.h"

namespace wordlaws::nn {

SymbolTable::SymbolTable(Network& network, const Trie& trie, const CellShape& shape, const InputWeights& weights)
    : backend_(network.backend()),
      trie_(trie),
      weights_(weights),
      rows_(shape.symbols + (shape.start_name.empty() ? 0 : 1)),
      embedding_(network, shape),
      sum_(IndexedSum::make(
          network,
          {.rows = trie.capacity(), .width = weights.row_width(), .precision = network.precision(), .classes = rows_})),
      vectors_(backend_.matrix(rows_, shape.embedding, network.precision())),
      d_vectors_(network.tape(rows_, shape.embedding)),
      products_(backend_.local(rows_, weights.product_width())),
      d_products_(network.tape(rows_, weights.product_width(), network.precision())),
      table_(backend_.matrix(rows_, weights.row_width())),
      d_table_(network.tape(rows_, weights.row_width())) {}

void SymbolTable::prepare() {
  backend_.run(
      0, rows_,
      {GatherVectors{embedding_.vectors(&Network::values), vectors_}, weights_.projection.forward(vectors_, products_),
       FinishTable{weights_.parts(&Network::values, products_, table_)}});
}

void SymbolTable::add_gradient(const Matrix& d_gates, int first) {
  backend_.clear(d_table_, rows_);
  sum_->add(d_gates, first, trie_.size(), d_table_, {trie_.view().symbol + first});
  backend_.run(0, weights_.type.gates,
               {TableBackward{weights_.parts(&Network::gradient, d_products_, d_table_), rows_}});
  weights_.projection.add_gradient(d_products_, vectors_, 0, rows_);
  backend_.run(0, rows_,
               {weights_.projection.backward(d_products_, d_vectors_),
                AddVectorGradients{d_vectors_, embedding_.vectors(&Network::gradient)}});
}

}  // namespace wordlaws::nn
