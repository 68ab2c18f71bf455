#include "runs/evaluation.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "core/context.h"

namespace wordlaws {
namespace {

void play(Model& model, std::span<const int> meanings, Round round, const BatchVisitor& visit) {
  const auto [sender, receiver] = model.schedule->reported();
  model.evaluation.seat(sender, receiver);
  while (!meanings.empty()) {
    const auto batch = meanings.first(std::min<std::size_t>(Model::kEvaluatedRows, meanings.size()));
    model.evaluation.play({batch.begin(), batch.end()}, round);
    visit(model.evaluation);
    round.rng.first_row += batch.size();
    meanings = meanings.subspan(batch.size());
  }
}

}  // namespace

void play_all(Model& model, const BatchVisitor& visit) {
  std::vector<int> meanings(model.space.size());
  std::iota(meanings.begin(), meanings.end(), 0);
  play(model, meanings, {{Random(model.settings.seed, Purpose::kEvaluation), model.step, 0}, nn::Choice::kLikeliest},
       visit);
}

Language language_of(Model& model) {
  Language language;
  play_all(model, [&](const Game& game) {
    for (Utterance& said : game.utterances()) language.utterances.push_back(std::move(said));
    progress(
        [&] { return fmt::format("evaluated {} of {} meanings", language.utterances.size(), model.space.size()); });
  });
  return language;
}

void play_sample(Model& model, std::span<const int> meanings, std::uint64_t seed, std::uint64_t first,
                 const BatchVisitor& visit) {
  play(model, meanings, {{Random(seed, Purpose::kSpeech), 0, first}, nn::Choice::kSample}, visit);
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
  const ObjectiveState state = model.environment.read_state();
  if (model.step > 0) entry.emplace_back("loss", double{state.recent_loss});
  entry.emplace_back("sender_entropy", averages_of(all, Part::kTrain, /*weighted=*/true).sender_entropy);
  if (model.settings.has_beta()) entry.emplace_back("beta", double{state.beta});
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
