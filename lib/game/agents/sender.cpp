#include "game/agents/sender.h"

#include "game/agents/kernels.h"

namespace wordlaws {
namespace {

std::vector<std::size_t> sender_widths(const SenderShape& shape, int rows) {
  auto widths =
      nn::growing_widths(shape.soft ? rows : shape.meanings, shape.messages.letters(), shape.messages.chosen(), rows);
  widths.insert(widths.begin(), std::min(shape.meanings, rows));
  return widths;
}

// Each position reads the symbol before it.
std::optional<nn::SoftSequences> as_read(std::optional<nn::SoftSequences> soft) {
  if (soft) soft->first_level = Sender::kFirstSymbolLevel + 1;
  return soft;
}

}  // namespace

Sender::Sender(nn::Network& network, const SenderShape& shape, int rows)
    : backend_(network.backend()),
      shape_(shape),
      messages_(nn::Sequences::allocate(backend_, rows, shape.messages.max_length)),
      trie_(backend_, rows, sender_widths(shape, rows)),
      cell_(network, trie_,
            {.embedding_name = "sender.embedding",
             .name = "sender.cell",
             .start_name = "sender.start",
             .kind = shape.cell,
             .symbols = shape.messages.alphabet,
             .embedding = shape.embedding,
             .hidden = shape.hidden,
             .normalise = shape.layer_norm,
             .soft = as_read(shape.soft)},
            shape.layers),
      head_(network, trie_,
            {.name = "sender.output",
             .inputs = shape.hidden,
             .classes = shape.messages.alphabet,
             .sequences = rows,
             .positions = shape.messages.max_length,
             .has_eos = shape.messages.has_eos},
            cell_.outputs(), messages_.as_targets(kFirstSymbolLevel)) {}

DistinctMeanings Sender::begin(const int* meanings, int rows) {
  backend_.run(0, rows, {BlankSequence{messages_}});
  cell_.prepare();
  trie_.plant(rows);
  trie_.grow({.values = meanings, .stride = 1});
  return {trie_.view().symbol + 1, trie_.end(1) - 1};
}

bool Sender::step() {
  // Each position reads the symbol before it, and the first reads the start vector, which follows the alphabet.
  const int position = trie_.last_level() + 1 - kFirstSymbolLevel;
  nn::Keys previous{.constant = shape_.messages.alphabet};
  if (position > 0) {
    previous = messages_.keys_at(position - 1);
    previous.position = position;
  }
  previous.shared = !shape_.soft;
  if (!trie_.grow(previous)) return false;
  cell_.step(trie_.last_level());
  return true;
}

const nn::Matrix& Sender::backward(const std::function<nn::Sparse(int level)>& d_states) {
  for (int level = trie_.last_level(); level >= kFirstSymbolLevel; --level)
    cell_.backward_level(level, d_states(level), {});
  cell_.finish_backward();
  return cell_.backward_start();
}

}  // namespace wordlaws
