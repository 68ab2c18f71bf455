#include "nn/symbol_table.h"

#include <cmath>

namespace wordlaws::nn {
namespace {

const Tensor& declare_vectors(Context& context, const std::string& name, int rows, int columns, float spread) {
  return context.parameters.declare(
      {.name = name, .rows = rows, .columns = columns, .spread = spread, .normal = true, .trained = true});
}

}  // namespace

const Tensor& CellShape::declare(Parameters& parameters, const std::string& part, int rows, int columns) const {
  return parameters.declare({.name = name + "." + part + suffix,
                             .rows = rows,
                             .columns = columns,
                             .spread = 1 / std::sqrt(static_cast<float>(hidden)),
                             .trained = true});
}

SymbolTable::SymbolTable(Context& context, const CellShape& shape)
    : backend_(context.backend),
      kind_(shape.kind),
      hidden_(shape.hidden),
      rows_(shape.symbols + (shape.start_name.empty() ? 0 : 1)),
      embedding_(declare_vectors(context, shape.embedding_name + ".weight", shape.symbols, shape.embedding, 1)),
      start_(shape.start_name.empty() ? nullptr
                                      : &declare_vectors(context, shape.start_name, 0, shape.embedding, 0.01F)),
      input_weights_(shape.declare(context.parameters, "weight_ih", shape.gates(), shape.embedding + shape.fed_back)),
      input_bias_(shape.declare(context.parameters, "bias_ih", 0, shape.gates())),
      hidden_bias_(shape.declare(context.parameters, "bias_hh", 0, shape.gates())),
      projection_(context, input_weights_, 0, shape.embedding),
      sum_(context, rows_, 4 * hidden_),
      vectors_(backend_.matrix(rows_, shape.embedding, context.precision)),
      products_(backend_.local(rows_, shape.gates())),
      table_(backend_.matrix(rows_, 4 * hidden_)),
      d_table_(context.tape(rows_, 4 * hidden_)),
      d_products_(context.tape(rows_, shape.gates(), context.precision)),
      d_vectors_(context.tape(rows_, shape.embedding)) {}

void SymbolTable::make() {
  const int symbols = embedding_.rows, width = embedding_.columns;
  backend_.run(Work::kLight, 0, symbols, {Copy{embedding_.matrix(), vectors_, width}});
  if (start_ != nullptr)
    backend_.run(Work::kLight, symbols, rows_, {Copy{start_->matrix().numbered_from(symbols), vectors_, width}});
  backend_.run(Work::kVector, 0, rows_,
               {projection_.forward(vectors_, products_),
                FinishTable{kind_, hidden_, products_, table_, input_bias_.values, hidden_bias_.values}});
}

void SymbolTable::add_gradient(const Matrix& d_gates, const Tree& tree, int first) {
  const int symbols = embedding_.rows, width = embedding_.columns;
  backend_.copy_bytes(d_table_.data, nullptr, static_cast<std::size_t>(d_table_.address(rows_) - d_table_.address(0)));
  sum_.add(d_gates, first, tree.size(), d_table_, tree.view().symbol + first);
  backend_.run(Work::kHeavy, 0, 1,
               {TableBiasGradient{kind_, hidden_, rows_, d_table_, input_bias_.gradient, hidden_bias_.gradient}});
  backend_.run(Work::kVector, 0, rows_,
               {Copy{d_table_, d_products_, input_weights_.rows}, projection_.backward(d_products_, d_vectors_)});
  projection_.add_gradient(d_products_, vectors_, 0, rows_);
  backend_.run(Work::kLight, 0, symbols, {AddSegments{d_vectors_, embedding_.gradient_matrix(), width, 1, 0}});
  if (start_ != nullptr) {
    backend_.run(Work::kLight, symbols, rows_,
                 {AddSegments{d_vectors_, start_->gradient_matrix().numbered_from(symbols), width, 1, 0}});
  }
}

}  // namespace wordlaws::nn
