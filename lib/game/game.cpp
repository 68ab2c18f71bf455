#include "game/game.h"

#include <algorithm>
#include <numeric>

namespace wordlaws {

Game::Game(Model& model, Use use, nn::Precision precision, int rows)
    : model_(model),
      context_{model.backend, model.parameters, precision, use == kTraining},
      rows_(rows),
      meanings_(model.backend.allocate<int>(rows)),
      sender_(context_, model, rows),
      heard_(sender_.messages()),
      receiver_(context_, model, rows),
      decoder_(context_, model, receiver_, heard_.lengths, rows) {
  const Settings& settings = model.settings;
  const std::size_t symbols = static_cast<std::size_t>(rows) * settings.max_length;
  if (use == kTraining && settings.noise > 0) heard_.symbols = model.backend.allocate<int>(symbols);
  Objective::declare_idle_tensors(model);
  if (settings.learns_prior()) {
    // It predicts each symbol from the output before it.
    learned_prior_.emplace(context_, receiver_.tree(),
                           nn::HeadShape{"prior", settings.receiver_hidden, 1, settings.alphabet, rows,
                                         settings.max_length, /*selective=*/false},
                           receiver_.outputs(),
                           nn::Targets{heard_.symbols, settings.max_length, 1, heard_.lengths, 0, false});
  } else if (settings.has_prior()) {
    const auto [stop, go] = FixedPrior(settings.prior, settings.messages()).steps();
    fixed_prior_ = {heard_, model.backend.upload(stop), model.backend.upload(go),
                    model.backend.allocate<float>(symbols)};
  }
  if (use == kTraining)
    objective_.emplace(context_, model, sender_, decoder_, log_prior(),
                       learned_prior_ ? learned_prior_->weights() : nullptr, rows);
}

void Game::draw_meanings(const nn::Dice& dice) {
  model_.backend.run(nn::Work::kLight, 0, rows_,
                     {nn::DrawMeaning{model_.training_totals, model_.space.size(), dice, meanings_}});
}

void Game::set_meanings(const std::vector<int>& meanings) {
  rows_ = static_cast<int>(meanings.size());
  model_.backend.upload(meanings_, meanings);
}

void Game::play(nn::Choice choice, const nn::Dice& dice, const std::vector<int>& given_symbols) {
  const Settings& settings = model_.settings;
  sender_.speak(meanings_, rows_, choice, dice, given_symbols);
  if (heard_.symbols != sender_.messages().symbols) {
    model_.backend.run(nn::Work::kLight, 0, rows_,
                       {nn::Transmit{sender_.messages(), heard_.symbols, settings.alphabet,
                                     static_cast<float>(settings.noise), dice}});
  }
  receiver_.listen(heard_, rows_, dice);
  decoder_.guess(meanings_, rows_);
  if (learned_prior_) learned_prior_->score();
  if (fixed_prior_.scores != nullptr) model_.backend.run(nn::Work::kLight, 0, rows_, {fixed_prior_});
}

void Game::backward() {
  objective_.value().weigh();
  sender_.backward(objective_.value().entropy_weights());
  const nn::Sparse from_guess = decoder_.backward();
  receiver_.backward(from_guess, learned_prior_ ? learned_prior_->backward() : nn::Sparse{});
}

bool Game::train_step() {
  const nn::Dice dice{Random(model_.settings.seed, Purpose::kTraining), ++model_.step, 0};
  refresh();
  draw_meanings(dice);
  play(nn::Choice::kSample, dice);
  backward();
  return model_.parameters.update(model_.step, model_.settings.learning_rate, model_.settings.l2);
}

std::vector<Utterance> Game::utterances() const {
  nn::Backend& backend = model_.backend;
  const Space& space = model_.space;
  const auto rows = static_cast<std::size_t>(rows_), stride = static_cast<std::size_t>(heard_.max_length);
  const auto meanings = backend.download(meanings_, rows), lengths = backend.download(heard_.lengths, rows);
  const auto symbols = backend.download(heard_.symbols, rows * stride);
  auto guesses = backend.download(decoder_.guesses(), rows * model_.table_width());
  const auto right = backend.download(decoder_.right(), rows),
             scores = backend.download(log_prior(), log_prior() != nullptr ? rows * stride : 0);
  std::vector<Utterance> said;
  for (std::size_t row = 0; row < rows; ++row) {
    const auto meaning = space.meaning(meanings[row]);
    std::span guess(&guesses[row * model_.table_width()], meaning.size());
    // A writer may run on past the longest string.
    if (guess.data()[guess.size()] != 0) guess = {guess.data(), guess.size() + 1};
    const int* const message = &symbols[row * stride];
    said.push_back({space.text_of(meaning),
                    {message, message + lengths[row]},
                    space.weights[meanings[row]],
                    space.is_test[meanings[row]],
                    space.text_of(guess),
                    right[row] > 0});
    if (!scores.empty())
      said.back().log_prior = std::accumulate(&scores[row * stride], &scores[row * stride] + lengths[row], 0.0);
  }
  return said;
}

std::vector<std::vector<std::array<float, 3>>> Game::stack_actions() const {
  const nn::Tree& tree = receiver_.tree();
  const auto parents = model_.backend.download(tree.view().parent, tree.size());
  const auto actions = model_.backend.download(
      static_cast<const std::array<float, 3>*>(receiver_.stack().value().actions().data), tree.size());
  std::vector<std::vector<std::array<float, 3>>> by_message;
  for (const int last : model_.backend.download(tree.view().last_node, rows_)) {
    auto& path = by_message.emplace_back();
    for (int node = last; node > 0; node = parents[node]) path.push_back(actions[node]);
    std::reverse(path.begin(), path.end());
  }
  return by_message;
}

}  // namespace wordlaws
