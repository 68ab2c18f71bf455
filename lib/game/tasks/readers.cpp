#include "game/tasks/readers.h"

#include "game/tasks/kernels.h"

namespace wordlaws {
namespace {

// It is kept transposed, so that the weights of a value are a row.
nn::TensorShape transposed(nn::TensorShape shape) {
  std::swap(shape.rows, shape.columns);
  shape.transposed = true;
  return shape;
}

// This is a linear layer over the values' one-hot vectors, which is a sum of rows of its transposed weights.
class LinearReader : public Reader {
 public:
  LinearReader(nn::Network& network, const MeaningTable& table, const ReaderShape& shape)
      : network_(network),
        space_(table.space),
        rows_(network.backend(), table, shape.rows),
        shape_{shape.name, space_.width * space_.classes, shape.hidden},
        weight_(network.declare(transposed(shape_.weight()))),
        bias_(network.declare(shape_.bias())) {
    nn::IndexedSumShape sum{
        .rows = static_cast<std::size_t>(shape.rows), .width = shape.hidden, .precision = network.product_precision()};
    bias_sum_ = nn::IndexedSum::make(network, sum);
    sum.classes = space_.classes;
    sum.groups = space_.width;
    weight_sum_ = nn::IndexedSum::make(network, sum);
  }

  nn::Op read(const DistinctMeanings& meanings, const nn::Matrix& out) override {
    count_ = meanings.count;
    rows_.fetch(meanings.numbers, count_);
    return EncodeValues{.values = rows_.sequences(),
                        .groups = space_.width,
                        .classes = space_.classes,
                        .width = shape_.outputs,
                        .weights = network_.matrix(weight_),
                        .bias = network_.values(bias_),
                        .out = out};
  }

  void backward(const nn::Matrix& d_states) override {
    const nn::RowClasses values{rows_.sequences().symbols, rows_.sequences().stride};
    bias_sum_->add(d_states, 1, count_ + 1, network_.gradient_matrix(bias_), {});
    weight_sum_->add(d_states, 1, count_ + 1, network_.gradient_matrix(weight_), values);
  }

 private:
  nn::Network& network_;
  const Space& space_;
  MeaningRows rows_;
  nn::LinearShape shape_;
  const nn::Tensor &weight_, &bias_;
  std::unique_ptr<nn::IndexedSum> weight_sum_, bias_sum_;
  int count_ = 0;
};

// This is the mean state of an LSTM that reads the string through its end mark.
class LstmReader : public Reader {
 public:
  LstmReader(nn::Network& network, const MeaningTable& table, const ReaderShape& shape)
      : backend_(network.backend()),
        hidden_(shape.hidden),
        rows_(backend_, table, shape.rows),
        trie_(backend_, shape.rows,
              nn::growing_widths(table.space.classes, table.space.classes, table.stride(), shape.rows)),
        cell_(network, trie_,
              {.embedding_name = "space.read_embedding",
               .name = "space.reader",
               .suffix = "_l0",
               .kind = nn::cell_named("lstm"),
               .symbols = table.space.classes,
               .embedding = shape.embedding,
               .hidden = hidden_}),
        d_states_(network.tape(trie_.capacity(), hidden_, network.product_precision())) {}

  nn::Op read(const DistinctMeanings& meanings, const nn::Matrix& out) override {
    rows_.fetch(meanings.numbers, meanings.count);
    cell_.prepare();
    trie_.follow(rows_.sequences(), meanings.count, /*shared=*/true, [&](int level) { cell_.step(level); });
    return PoolStates{trie_.view(), cell_.outputs(), out, hidden_};
  }

  void backward(const nn::Matrix& d_pooled) override {
    backend_.run(1, trie_.size(),
                 {PoolBackward{trie_.view(), rows_.sequences().lengths, d_pooled, d_states_, hidden_}});
    cell_.backward({d_states_});
  }

 private:
  nn::Backend& backend_;
  int hidden_;
  MeaningRows rows_;
  nn::Trie trie_;
  nn::Recurrent cell_;
  nn::Matrix d_states_;  // It is [nodes, hidden].
};

// This is a linear layer over a meaning's real features.
class VectorReader : public Reader {
 public:
  VectorReader(nn::Network& network, const MeaningTable& table, const ReaderShape& shape)
      : backend_(network.backend()),
        table_(table),
        hidden_(shape.hidden),
        linear_(network, {shape.name, table.space.dimensions, shape.hidden}, shape.rows),
        features_(backend_.matrix(shape.rows, table.space.dimensions, network.precision())),
        products_(backend_.matrix(shape.rows, hidden_)),
        d_products_(network.tape(shape.rows, hidden_, network.precision())) {}

  nn::Op read(const DistinctMeanings& meanings, const nn::Matrix& out) override {
    count_ = meanings.count;
    backend_.run(0, count_,
                 {nn::Copy{table_.features, features_, table_.space.dimensions, meanings.numbers},
                  linear_.forward(features_, products_)});
    return AddBias{products_.numbered_from(1), linear_.bias(), out, hidden_};
  }

  void backward(const nn::Matrix& d_states) override {
    backend_.run(0, count_, {nn::Copy{d_states.numbered_from(-1), d_products_, hidden_}});
    linear_.add_gradients(d_products_, features_, 0, count_);
  }

 private:
  nn::Backend& backend_;
  const MeaningTable& table_;
  int hidden_, count_ = 0;
  nn::Linear linear_;
  nn::Matrix features_, products_, d_products_;  // They have a row for each meaning read.
};

}  // namespace

std::unique_ptr<Reader> Reader::make(nn::Network& network, const MeaningTable& table, const ReaderShape& shape) {
  if (table.space.dimensions > 0) return std::make_unique<VectorReader>(network, table, shape);
  if (shape.kind == MeaningReader::kLstm) return std::make_unique<LstmReader>(network, table, shape);
  return std::make_unique<LinearReader>(network, table, shape);
}

}  // namespace wordlaws
