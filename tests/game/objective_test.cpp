// Games small enough to list every message, so that expectations are exact.
#include "game/workbench.h"

namespace wordlaws {
namespace {

using reference::Row;
using reference::Tensors;

const std::string kTinyGame = "space=zipf:2; alphabet=3; max-length=3; hidden=4; embedding=2; batch=2; entropy=0;";

std::vector<Row> every_row(const Settings& settings) {
  std::vector<Row> rows;
  std::vector<Message> open{{}};
  while (!open.empty()) {
    const Message prefix = open.back();
    open.pop_back();
    for (int symbol = 0;
         symbol < (static_cast<int>(prefix.size()) < settings.messages().chosen() ? settings.alphabet : 1); ++symbol) {
      Message message = prefix;
      message.push_back(symbol);
      if (symbol != 0 && static_cast<int>(message.size()) < settings.max_length) {
        open.push_back(message);
      } else {
        for (const int meaning : {0, 1}) rows.push_back({meaning, message, message});
      }
    }
  }
  return rows;
}

double total_of(const reference::Vector& values) { return std::accumulate(values.begin(), values.end(), 0.0); }

// The expectation of `cost`, over meanings and the sender's messages.
template <class Cost>
double expectation(const Workbench& bench, const Tensors& weights, const Cost& cost) {
  double total = 0;
  for (const Row& row : every_row(bench.settings)) {
    const reference::Played played = reference::play(bench.settings, bench.space, weights, row);
    total += bench.space.frequencies[row.meaning] * std::exp(total_of(played.log_sender)) * cost(played, row);
  }
  return total;
}

double exact_objective(const Workbench& bench, const Tensors& weights) {
  const Settings& s = bench.settings;
  const double v = s.has_beta() ? bench.state.beta : 0, w = s.has_prior() && !s.has_beta() ? 1 : v;
  return expectation(bench, weights, [&](const reference::Played& played, const Row& row) {
    return played.loss + s.length_penalty * static_cast<double>(row.message.size()) - w * total_of(played.log_prior) +
           v * total_of(played.log_sender);
  });
}

// The engine's gradient, averaged over every batch of two.
Tensors expected_gradient(Workbench& bench) {
  const Tensors weights = bench.weights();
  const auto probability = [&](const Row& row) {
    return bench.space.frequencies[row.meaning] *
           std::exp(total_of(reference::play(bench.settings, bench.space, weights, row).log_sender));
  };
  bench.reset();
  Tensors expected = bench.gradients();
  for (const Row& first : every_row(bench.settings)) {
    for (const Row& second : every_row(bench.settings)) {
      std::vector<Row> rows{first, second};
      bench.reset();
      bench.play(rows);
      bench.backward();
      const double share = probability(first) * probability(second);
      for (const auto& [name, gradient] : bench.gradients()) {
        for (std::size_t i = 0; i < gradient.size(); ++i) expected[name][i] += share * gradient[i];
      }
    }
  }
  return expected;
}

}  // namespace

TEST_CASE("the expected gradient of a batch is the objective's exact gradient", "[large]") {
  const std::string config = GENERATE(
      "", "baseline=per-input; length-penalty=0.5", "impatient=true; final-eos=free; max-length=2",
      "objective=joint; prior=gamma:2,1; baseline=per-input", "objective=joint; prior=intermediate:0.5",
      "objective=joint", "objective=vae; prior=monkey", "objective=vae; prior=gamma:2,1; final-eos=free; max-length=2",
      "objective=vae; receiver=stack; length-penalty=0.2");
  INFO(config);
  Workbench bench(kTinyGame + config);
  check_gradients(
      expected_gradient(bench), bench.weights(),
      [&](const Tensors& weights) { return exact_objective(bench, weights); }, /*with_critic=*/false);
}

TEST_CASE("a joint likelihood has the gradient of its length penalty as in Ueda's equations 6 and 8 and 10") {
  const auto [prior, base] =
      GENERATE(table<std::string, double>({{"uniform", 1}, {"monkey", 3}, {"intermediate:1.25", 1.75}}));
  Workbench joint(kTinyGame + "objective=joint; prior=" + prior);
  const Workbench penalised(kTinyGame + fmt::format("length-penalty={}", std::log(base)));
  check_gradients(expected_gradient(joint), joint.weights(),
                  [&](const Tensors& weights) { return exact_objective(penalised, weights); });
}

TEST_CASE("beta-VAE is a length penalty and an entropy maximiser as in Ueda's equation 13") {
  Workbench vae(kTinyGame + "objective=vae; prior=intermediate:1.25");
  const double beta = vae.state.beta, base = 1.75;
  const Workbench penalised(kTinyGame + fmt::format("length-penalty={}", beta * std::log(base)));
  const auto right_side = [&](const Tensors& weights) {
    const double entropy = expectation(
        penalised, weights, [](const reference::Played& played, const Row&) { return total_of(played.entropy); });
    return exact_objective(penalised, weights) - beta * entropy;
  };
  const double normaliser = 1 / base + 2 / (base * base) + 4 / (base * base * base);
  CHECK(exact_objective(vae, vae.weights()) == near(right_side(vae.weights()) + beta * std::log(normaliser), 1e-12));
  check_gradients(expected_gradient(vae), vae.weights(), right_side, /*with_critic=*/false);
}

TEST_CASE("messages are sampled with the sender's probabilities and meanings with their weights", "[device]") {
  Workbench bench(kTinyGame + "batch=40000");
  bench.game.step(bench.rng);
  std::map<std::pair<std::string, Message>, double> seen;
  for (const Utterance& said : bench.game.utterances()) ++seen[{said.meaning, said.message}];
  double chi_square = 0;
  for (const Row& row : every_row(bench.settings)) {
    const double expected =
        40'000 * bench.space.frequencies[row.meaning] *
        std::exp(total_of(reference::play(bench.settings, bench.space, bench.weights(), row).log_sender));
    chi_square += std::pow(seen[{std::to_string(row.meaning), row.message}] - expected, 2) / expected;
  }
  CHECK(seen.size() == 14);
  CHECK(chi_square < 34.53);  // the 99.9% point for 13 degrees of freedom
}

TEST_CASE("noise changes symbols at its rate and never makes or takes an EOS", "[device]") {
  Workbench bench(kTinyGame + "alphabet=4; batch=20000; noise=0.3");
  std::vector<Row> rows(20'000, Row{0, {2, 0}, {}});
  bench.play(rows);
  std::map<Message, double> shares;
  for (const Row& row : rows) shares[row.heard] += 1.0 / 20'000;
  CHECK(shares.size() == 3);
  for (const int symbol : {1, 2, 3})
    CHECK(shares[{symbol, 0}] == near(symbol == 2 ? 0.7 : 0.15, 0.012));  // 3.7 standard errors
}

TEST_CASE("the baselines and beta follow their rules", "[device]") {
  const std::string config = GENERATE("", "baseline=per-input", "objective=vae; rewo-target=2",
                                      "objective=vae; rewo-target=0.1", "objective=vae; beta=0.4");
  Workbench bench(kTinyGame + config);
  std::vector<Row> rows{{0, {1, 0}, {}}, {1, {0}, {}}};
  bench.play(rows);
  bench.backward();
  const double first = reference::play(bench.settings, bench.space, bench.weights(), rows[0]).loss;
  const double second = reference::play(bench.settings, bench.space, bench.weights(), rows[1]).loss,
               mean = (first + second) / 2;
  const ObjectiveState state = bench.model.environment.read_state();
  if (config.empty()) CHECK(state.baseline == near(0.7 + (mean - 0.7) / 3, 1e-5));
  if (config.starts_with("baseline"))
    CHECK(bench.backend->download(bench.model.environment.memory.input_baselines, 2)[1] ==
          near(0.25 + (second - first - 0.25) / 5, 1e-5));
  const double excess = 1 + (mean - 1) / 3 - 2;
  CHECK(state.beta == near(config.ends_with("target=2") ? 0.4 * std::exp(std::tanh(0.4 - 1) * excess) : 0.4, 1e-5));
}

}  // namespace wordlaws
