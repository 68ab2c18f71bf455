#include "game/evaluator.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "core/notify.h"

namespace wordlaws {

Evaluator::Evaluator(Model& model)
    : model_(model), rows_(256), game_(model, Game::kEvaluation, nn::Precision::kF32, rows_) {}

void Evaluator::play(std::span<const int> meanings, nn::Choice choice, nn::Dice dice,
                     const std::function<void(const Game&)>& visit) {
  game_.refresh();
  while (!meanings.empty()) {
    const auto batch = meanings.first(std::min<std::size_t>(rows_, meanings.size()));
    game_.set_meanings({batch.begin(), batch.end()});
    game_.play(choice, dice);
    visit(game_);
    dice.first_row += batch.size();
    meanings = meanings.subspan(batch.size());
  }
}

void Evaluator::play_all(const std::function<void(const Game&)>& visit) {
  std::vector<int> meanings(model_.space.weights.size());
  std::iota(meanings.begin(), meanings.end(), 0);
  play(meanings, nn::Choice::kLikeliest, {Random(model_.settings.seed, Purpose::kEvaluation), model_.step, 0}, visit);
}

Language Evaluator::language() {
  Language language;
  play_all([&](const Game& game) {
    for (Utterance& said : game.utterances()) language.utterances.push_back(std::move(said));
    progress(
        [&] { return fmt::format("evaluated {} of {} meanings", language.utterances.size(), model_.space.size()); });
  });
  return language;
}

void Evaluator::sample(std::span<const int> meanings, std::uint64_t seed, std::uint64_t first,
                       const std::function<void(const Game&)>& visit) {
  play(meanings, nn::Choice::kSample, {Random(seed, Purpose::kSpeech), 0, first}, visit);
}

Json::Object log_entry(const Model& model, const Language& language) {
  const std::vector<Utterance>& all = language.utterances;
  Json::Object entry{{"step", model.step}};
  for (const auto& [name, part] : {std::pair<std::string, Part>{"train", Part::kTrain}, {"test", Part::kTest}}) {
    const Averages plain = averages_of(all, part, /*weighted=*/false);
    if (plain.count == 0) continue;
    entry.insert(entry.end(), {{name + "_accuracy", plain.accuracy}, {name + "_length", plain.length}});
    if (plain.log_prior) entry.emplace_back(name + "_log_prior", plain.log_prior);
  }
  if (model.settings.objective == ObjectiveKind::kVae)
    entry.emplace_back("beta", double{model.backend.download(model.trend, 1)[0].beta});
  if (language.has_split()) return entry;
  const Averages weighted = averages_of(all, Part::kAll, /*weighted=*/true);
  std::vector<Utterance> commonest = all;
  std::stable_sort(commonest.begin(), commonest.end(),
                   [](const auto& a, const auto& b) { return a.weight > b.weight; });
  commonest.resize(std::max<std::size_t>(1, all.size() / 10));
  entry.insert(entry.end(), {{"weighted_accuracy", weighted.accuracy},
                             {"weighted_length", weighted.length},
                             {"top_tenth_length", averages_of(commonest, Part::kAll, /*weighted=*/false).length}});
  return entry;
}

}  // namespace wordlaws
