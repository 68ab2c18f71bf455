#include "runs/evaluation.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "core/context.h"
#include "game/estimators/gumbel.h"
#include "language/similarity.h"

namespace wordlaws {
namespace {

constexpr std::size_t kCandidateDraws = 4;
// If all pairs of a population would play more games than this at a report, its receivers share out the meanings.
constexpr std::size_t kMostGames = 100'000;

void play(Model& model, Pair pair, std::span<const int> meanings, Round round, const BatchVisitor& visit) {
  model.evaluation.seat(pair.sender, pair.receiver);
  const std::vector<int> given = std::move(round.given_symbols);
  const std::size_t stride = given.size() / meanings.size();
  for (std::size_t first = 0, count = 0; first < meanings.size(); first += count) {
    count = std::min<std::size_t>(Model::kEvaluatedRows, meanings.size() - first);
    round.given_symbols.assign(given.data() + first * stride, given.data() + (first + count) * stride);
    model.evaluation.play({meanings.data() + first, meanings.data() + first + count}, round);
    visit(model.evaluation);
    round.rng.first_row += count;
  }
}

std::vector<int> all_meanings(const Model& model) {
  std::vector<int> meanings(model.space.size());
  std::iota(meanings.begin(), meanings.end(), 0);
  return meanings;
}

Round evaluation_round(const Model& model, std::size_t draw) {
  return {{Random(model.settings.seed, Purpose::kEvaluation), model.step, draw * model.space.size()},
          nn::Choice::kLikeliest};
}

Language language_in_turn(Model& model, Pair pair, std::span<const int> meanings, Round round) {
  Language language;
  if (model.settings.fixed_length) language.eos.reset();
  play(model, pair, meanings, std::move(round), [&](const Game& game) {
    for (Utterance& said : game.utterances()) language.utterances.push_back(std::move(said));
    progress([&] { return fmt::format("evaluated {} of {} meanings", language.utterances.size(), meanings.size()); });
  });
  return language;
}

// A receiver that chooses among very many values takes long over a message, so it hears each different one once.
Language language_by_messages(Model& model, Pair pair, std::span<const int> meanings, const Round& round) {
  Round unheard = round;
  unheard.is_heard = false;
  Language language = language_in_turn(model, pair, meanings, unheard);
  const std::vector<int> numbers = message_numbers(language);
  std::vector<int> examples;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    if (numbers[i] == std::ssize(examples)) examples.push_back(meanings[i]);
  }
  const Language heard = language_in_turn(model, pair, examples, round);
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    Utterance& said = language.utterances[i];
    said.guess = heard.utterances[numbers[i]].guess;
    said.log_prior = heard.utterances[numbers[i]].log_prior;
    said.right = said.guess == said.meaning;
  }
  return language;
}

Language language_from(Model& model, Pair pair, std::span<const int> meanings, const Round& round) {
  constexpr int kManyValues = 1000;
  const Settings& settings = model.settings;
  const bool guesses_by_message = !settings.discriminates() && round.choice == nn::Choice::kLikeliest &&
                                  !(settings.receiver.has_stack && settings.branching == nn::Branching::kRandom);
  return guesses_by_message && model.space.classes > kManyValues ? language_by_messages(model, pair, meanings, round)
                                                                 : language_in_turn(model, pair, meanings, round);
}

using Results = std::vector<std::pair<std::string, double>>;

Results results_of(const Language& language) {
  const std::vector<Utterance>& all = language.utterances;
  Results results;
  for (const auto& [name, part] : {std::pair<std::string, Part>{"train", Part::kTrain}, {"test", Part::kTest}}) {
    const Averages plain = averages_of(all, part, /*weighted=*/false);
    if (plain.count == 0) continue;
    results.insert(results.end(), {{name + "_accuracy", plain.accuracy.value_or(0)}, {name + "_length", plain.length}});
    if (plain.log_prior) results.emplace_back(name + "_log_prior", *plain.log_prior);
  }
  results.emplace_back("sender_entropy", averages_of(all, Part::kTrain, /*weighted=*/true).sender_entropy);
  if (language.has_split()) return results;
  const Averages weighted = averages_of(all, Part::kAll, /*weighted=*/true);
  std::vector<Utterance> commonest = all;
  std::stable_sort(commonest.begin(), commonest.end(),
                   [](const auto& a, const auto& b) { return a.weight > b.weight; });
  commonest.resize(std::max<std::size_t>(1, all.size() / 10));
  results.insert(results.end(), {{"weighted_accuracy", weighted.accuracy.value_or(0)},
                                 {"weighted_length", weighted.length},
                                 {"top_tenth_length", averages_of(commonest, Part::kAll, /*weighted=*/false).length}});
  return results;
}

double mean_similarity(const std::vector<Language>& languages) {
  double sum = 0, pairs = 0;
  for (std::size_t a = 0; a < languages.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      sum += similarity_of(languages[a], languages[b]).value.value_or(0);
      ++pairs;
    }
  }
  return sum / pairs;
}

// Returns a sender's language with each meaning heard by one of the receivers, whom the seed draws.
Language language_shared_out(Model& model, std::size_t sender, std::size_t draw) {
  Schedule& schedule = *model.schedule;
  const Random listeners(model.settings.seed, Purpose::kListener);
  std::vector<std::vector<int>> shares(schedule.receivers.size());
  for (const int meaning : all_meanings(model))
    shares[below(listeners.at(meaning, sender * kCandidateDraws + draw)[0], shares.size())].push_back(meaning);
  Language whole;
  whole.utterances.resize(model.space.size());
  Round round = evaluation_round(model, draw);
  for (std::size_t receiver = 0; receiver < shares.size(); ++receiver) {
    const std::vector<int>& share = shares[receiver];
    if (share.empty()) continue;
    Language part = language_from(model, {schedule.senders[sender], schedule.receivers[receiver]}, share, round);
    for (std::size_t i = 0; i < share.size(); ++i) whole.utterances[share[i]] = std::move(part.utterances[i]);
    whole.eos = part.eos;
    round.rng.first_row += share.size();
  }
  return whole;
}

// Averages the results of `each` plays of every sender.
Results mean_over_plays(std::size_t senders, std::size_t each,
                        const std::function<Language(std::size_t sender, std::size_t play)>& language_in) {
  Results sums;
  std::vector<Language> by_sender;
  for (std::size_t i = 0; i < senders * each; ++i) {
    Language language = language_in(i / each, i % each);
    const Results own = results_of(language);
    if (i == 0) sums = own;
    for (std::size_t key = 0; i > 0 && key < sums.size(); ++key) sums[key].second += own[key].second;
    if (senders > 1 && i % each == 0) by_sender.push_back(std::move(language));
  }
  for (auto& [key, sum] : sums) sum /= static_cast<double>(senders * each);
  if (senders > 1) sums.emplace_back("sender_similarity", mean_similarity(by_sender));
  return sums;
}

Results mean_results(Model& model, const Language& reported) {
  Schedule& schedule = *model.schedule;
  const std::size_t senders = schedule.senders.size(), receivers = schedule.receivers.size(),
                    draws = model.settings.discriminates() ? kCandidateDraws : 1;
  if (senders * receivers > 1 && senders * receivers * draws * model.space.size() > kMostGames) {
    return mean_over_plays(senders, (draws + senders - 1) / senders, [&](std::size_t sender, std::size_t draw) {
      return language_shared_out(model, sender, draw);
    });
  }
  return mean_over_plays(senders, receivers * draws, [&](std::size_t sender, std::size_t play) {
    if (sender == 0 && play == 0) return reported;
    const Pair pair{schedule.senders[sender], schedule.receivers[play / draws]};
    return language_from(model, pair, all_meanings(model), evaluation_round(model, play % draws));
  });
}

double temperature_of(const Model& model) {
  const Agent& sender = model.schedule->senders.front();
  for (const nn::Tensor& tensor : sender.tensors()) {
    if (tensor.shape.name == kLogTemperature) return std::exp(sender.read(tensor, Agent::kValues)[0]);
  }
  return scheduled_temperature(model.settings, model.step);
}

}  // namespace

void play_all(Model& model, const BatchVisitor& visit) {
  play(model, model.schedule->reported(), all_meanings(model), evaluation_round(model, 0), visit);
}

Language language_of(Model& model) {
  return language_from(model, model.schedule->reported(), all_meanings(model), evaluation_round(model, 0));
}

Language language_heard(Model& model, std::span<const int> meanings, std::span<const int> symbols) {
  return language_from(model, model.schedule->reported(), meanings,
                       {evaluation_round(model, 0).rng, nn::Choice::kGiven, {symbols.begin(), symbols.end()}});
}

void play_sample(Model& model, std::span<const int> meanings, std::uint64_t seed, std::uint64_t first,
                 const BatchVisitor& visit) {
  play(model, model.schedule->reported(), meanings, {{Random(seed, Purpose::kSpeech), 0, first}, nn::Choice::kSample},
       visit);
}

Json::Object log_entry(Model& model, const Language& language) {
  Json::Object entry{{"step", model.step}};
  for (const auto& [key, value] : mean_results(model, language)) entry.emplace_back(key, value);
  const ObjectiveState state = model.environment.read_state();
  if (model.step > 0) entry.emplace_back("loss", double{state.recent_loss});
  if (model.settings.has_beta()) entry.emplace_back("beta", double{state.beta});
  if (model.settings.is_relaxed()) entry.emplace_back("temperature", temperature_of(model));
  return entry;
}

}  // namespace wordlaws
