#include "game/encoder.h"

#include <cmath>

#include "nn/recurrent.h"

namespace wordlaws {
namespace {

// A linear layer over the values' one-hot vectors, which is a sum of rows of its transposed weights.
class LinearEncoder : public Encoder {
 public:
  LinearEncoder(nn::Context& context, const Model& model, int rows)
      : model_(model),
        rows_(model, rows),
        weight_(context.parameters.declare(
            {.name = "space.encoder.weight",
             .rows = model.space.width * model.space.classes,
             .columns = model.settings.hidden,
             .spread = 1 / std::sqrt(static_cast<float>(model.space.width * model.space.classes)),
             .transposed = true,
             .trained = true})),
        bias_(context.parameters.declare({.name = "space.encoder.bias",
                                          .rows = 0,
                                          .columns = weight_.columns,
                                          .spread = weight_.spread,
                                          .trained = true})),
        weight_sum_(context, model.space.classes, weight_.columns),
        bias_sum_(context, 1, weight_.columns) {}

  nn::Op encode(const int* meanings, int count, const nn::Matrix& out) override {
    rows_.fetch(meanings, count);
    return nn::EncodeValues{rows_.values(),  model_.table_width(), model_.space.width, model_.space.classes,
                            weight_.columns, weight_.matrix(),     bias_.values,       out};
  }

  void backward(const nn::Matrix& d_states, int count) override {
    bias_sum_.add(d_states, 1, count + 1, bias_.gradient_matrix());
    for (int group = 0; group < model_.space.width; ++group) {
      weight_sum_.add(d_states, 1, count + 1, weight_.gradient_matrix().numbered_from(-group * model_.space.classes),
                      rows_.values() + group, model_.table_width());
    }
  }

 private:
  const Model& model_;
  MeaningRows rows_;
  const nn::Tensor &weight_, &bias_;
  nn::IndexedSum weight_sum_, bias_sum_;
};

// The mean state of an LSTM that reads the string through its end mark.
class SequenceEncoder : public Encoder {
 public:
  SequenceEncoder(nn::Context& context, const Model& model, int rows)
      : model_(model),
        rows_(model, rows),
        tree_(model.backend, rows,
              nn::growing_widths(model.space.classes, model.space.classes, model.table_width(), rows)),
        reader_(context, tree_,
                {"space.read_embedding", "space.reader", "_l0", "", nn::CellKind::kLstm, model.space.classes,
                 model.settings.embedding, model.settings.hidden}),
        d_states_(context.tape(tree_.capacity(), model.settings.hidden)) {}

  nn::Op encode(const int* meanings, int count, const nn::Matrix& out) override {
    rows_.fetch(meanings, count);
    reader_.prepare();
    tree_.plant(count);
    for (int position = 0; tree_.grow({rows_.values() + position, model_.table_width(), 0, rows_.lengths(), position});
         ++position)
      reader_.step(position + 1);
    return nn::PoolStates{tree_.view(), reader_.states(), out, model_.settings.hidden};
  }

  void backward(const nn::Matrix& d_pooled, int /*count*/) override {
    model_.backend.run(nn::Work::kVector, 1, tree_.size(),
                       {nn::PoolGradient{tree_.view(), rows_.lengths(), d_pooled, d_states_, model_.settings.hidden}});
    reader_.backward(1, {d_states_});
  }

 private:
  const Model& model_;
  MeaningRows rows_;
  nn::Tree tree_;
  nn::Recurrent reader_;
  nn::Matrix d_states_;
};

}  // namespace

std::unique_ptr<Encoder> Encoder::make(nn::Context& context, const Model& model, int rows) {
  if (model.settings.reads_sequences()) return std::make_unique<SequenceEncoder>(context, model, rows);
  return std::make_unique<LinearEncoder>(context, model, rows);
}

}  // namespace wordlaws
