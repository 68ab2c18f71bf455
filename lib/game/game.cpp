#include "game/game.h"

#include <numeric>

#include "game/estimators/gumbel.h"
#include "game/estimators/prior.h"
#include "game/estimators/reinforce.h"
#include "game/tasks/guessing.h"

namespace wordlaws {
namespace {

std::optional<nn::StackShape> stack_shape(const GameSettings& settings) {
  if (!settings.receiver.has_stack) return std::nullopt;
  return nn::StackShape{.name = "receiver",
                        .depth = settings.max_length,
                        .branching = settings.branching,
                        .bounds = {static_cast<float>(settings.pop_bound), static_cast<float>(settings.push_bound),
                                   static_cast<float>(settings.read_bound)},
                        .output = settings.guess_from,
                        .normalises_entries = settings.stack_norm};
}

ReceiverShape receiver_shape(const GameSettings& settings, nn::Use use, const std::optional<nn::SoftSequences>& soft) {
  return {.messages = settings.messages(),
          .cell = settings.receiver.cell,
          .embedding = settings.receiver_embedding,
          .hidden = settings.receiver_hidden,
          .layers = settings.receiver_layers,
          .layer_norm = settings.receiver.has_stack ? settings.layer_norm : settings.receiver_layer_norm,
          .dropout = use == nn::Use::kTraining ? static_cast<float>(settings.dropout) : 0,
          .stack = stack_shape(settings),
          .soft = soft};
}

std::optional<nn::SoftSequences> soft_messages(const Environment& environment, nn::Use use, int rows) {
  if (use != nn::Use::kTraining || !environment.settings.is_relaxed()) return std::nullopt;
  return make_soft_messages(environment.backend, environment.settings.messages(), rows);
}

}  // namespace

SenderShape Environment::sender_shape(const std::optional<nn::SoftSequences>& soft) const {
  return {.messages = settings.messages(),
          .meanings = meanings.space.size(),
          .cell = settings.sender,
          .embedding = settings.embedding,
          .hidden = settings.hidden,
          .layers = settings.sender_layers,
          .layer_norm = settings.layer_norm,
          .soft = soft};
}

Environment::Environment(nn::Backend& device, const GameSettings& game_settings, const Space& space)
    : backend(device),
      settings(game_settings),
      meanings(device, space),
      sender_layout(device.layout()),
      receiver_layout(device.layout()),
      memory{.state = device.allocate<ObjectiveState>(1), .input_baselines = device.allocate<float>(space.size())} {
  ObjectiveState state{};
  state.beta = static_cast<float>(settings.beta.value_or(0.001));
  backend.upload(memory.state, {state});
}

Game::Game(Environment& environment, nn::Use use, nn::Precision precision, int rows)
    : backend_(environment.backend),
      sender_network_(backend_, environment.sender_layout, use, precision),
      receiver_network_(backend_, environment.receiver_layout, use, precision),
      sender_(sender_network_, environment.sender_shape(soft_messages(environment, use, rows)), rows),
      receiver_(receiver_network_, receiver_shape(environment.settings, use, sender_.shape().soft), rows),
      entropies_(backend_.allocate<float>(rows)) {
  const bool is_soft = sender_.shape().soft.has_value();
  Seats seats{backend_, sender_network_, receiver_network_, sender_, receiver_, rows};
  if (is_soft && !environment.settings.fixed_length) {
    const std::size_t positions = static_cast<std::size_t>(rows) * environment.settings.max_length;
    seats.endings = {backend_.allocate<float>(positions), backend_.allocate<float>(positions)};
  }
  task_ = make_guessing(environment.settings, environment.meanings, seats);
  estimator_ = (is_soft ? make_gumbel : make_reinforce)(environment.settings, seats, *task_, environment.memory);
  sender_network_.complete();
  receiver_network_.complete();
}

void Game::seat(const Agent& sender, const Agent& receiver) {
  sender.lend_to(sender_network_);
  receiver.lend_to(receiver_network_);
  task_->prepare();
}

void Game::play(const std::vector<int>& meanings, const Round& round) {
  task_->set_batch(meanings);
  forward(*task_, sender_, receiver_, *estimator_, round);
}

std::vector<Utterance> Game::utterances() const {
  std::vector<Utterance> said = task_->outcomes();
  const nn::Sequences& heard = estimator_->heard();
  const std::size_t stride = heard.stride, size = said.size() * stride;
  const auto lengths = backend_.download(heard.lengths, said.size()), symbols = backend_.download(heard.symbols, size);
  const auto scores = backend_.download(estimator_->log_prior(), estimator_->log_prior() != nullptr ? size : 0);
  sender_.head().measure_entropies(task_->rows(), entropies_);
  const auto entropies = backend_.download(entropies_, said.size());
  for (std::size_t row = 0; row < said.size(); ++row) {
    said[row].sender_entropy = entropies[row];
    const auto begin = static_cast<std::ptrdiff_t>(row * stride), end = begin + lengths[row];
    said[row].message.assign(symbols.begin() + begin, symbols.begin() + end);
    if (!scores.empty()) said[row].log_prior = std::accumulate(scores.begin() + begin, scores.begin() + end, 0.0);
  }
  return said;
}

std::vector<nn::LinearShape> optional_layers(const GameSettings& settings) {
  const auto [first, second] = critic_shapes(settings.hidden);
  std::vector layers{first, second, learned_prior_shape(settings.receiver_hidden, settings.alphabet)};
  if (const auto stack = stack_shape(settings)) layers.push_back(stack->actions(settings.receiver_hidden));
  return layers;
}

}  // namespace wordlaws
