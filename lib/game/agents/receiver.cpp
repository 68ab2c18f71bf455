#include "game/agents/receiver.h"

#include <algorithm>

#include "game/streams.h"
#include "nn/recurrent_layers.h"

namespace wordlaws {
namespace {

std::unique_ptr<nn::SequenceLayer> make_layer(nn::Network& network, const nn::Trie& trie, const ReceiverShape& shape) {
  nn::CellShape cell{.embedding_name = "receiver.embedding",
                     .name = "receiver.cell",
                     .kind = shape.cell,
                     .symbols = shape.messages.alphabet,
                     .embedding = shape.embedding,
                     .hidden = shape.hidden,
                     .normalise = shape.layer_norm,
                     .soft = shape.soft};
  if (cell.soft) cell.soft->first_level = 1;
  if (shape.stack) return std::make_unique<nn::StackLstm>(network, trie, cell, *shape.stack);
  cell.name = "receiver." + std::string(nn::cell_type(shape.cell).name);
  cell.suffix = "_l0";
  auto layers = std::make_unique<nn::RecurrentLayers>(network, trie, cell, shape.layers);
  if (shape.dropout == 0) return layers;
  return std::make_unique<nn::Dropout>(network, trie, std::move(layers), shape.hidden, shape.dropout);
}

}  // namespace

Receiver::Receiver(nn::Network& network, const ReceiverShape& shape, int rows)
    : backend_(network.backend()),
      shape_(shape),
      shares_prefixes_(!shape.soft && shape.dropout == 0 &&
                       (!shape.stack || shape.stack->branching != nn::Branching::kRandom)),
      trie_(backend_, rows,
            nn::growing_widths(shares_prefixes_ ? shape.messages.alphabet : rows, shape.messages.alphabet,
                               shape.messages.max_length, rows)),
      layer_(make_layer(network, trie_, shape)) {}

void Receiver::listen(const nn::Sequences& heard, int rows, const nn::BatchRng& rng) {
  layer_->prepare();
  trie_.follow(heard, rows, shares_prefixes_, [&](int level) { layer_->step(level, rng.in_stream(kReceiverStream)); });
}

std::vector<Receiver::StackActions> Receiver::stack_actions(int rows) const {
  const nn::Matrix& matrix = dynamic_cast<const nn::StackLstm&>(*layer_).actions();
  const auto stride = static_cast<std::size_t>(matrix.stride);
  const auto actions = backend_.download(static_cast<const float*>(matrix.data), trie_.size() * stride);
  const auto parents = backend_.download(trie_.view().parent, trie_.size());
  std::vector<StackActions> by_message;
  for (const int last : backend_.download(trie_.view().last_node, rows)) {
    StackActions& path = by_message.emplace_back();
    for (int node = last; node > 0; node = parents[node])
      std::copy_n(&actions[node * stride], nn::kStackActions, path.emplace_back().begin());
    std::reverse(path.begin(), path.end());
  }
  return by_message;
}

}  // namespace wordlaws
