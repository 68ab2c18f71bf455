// One batch's gradients, on the trie and in f32, against the reference row by row.
#include "core/parallel.h"
#include "game/workbench.h"
#include "nn/backend/cpu/products.h"

namespace wordlaws {
namespace {

using reference::Played;
using reference::Row;
using reference::Tensors;

std::vector<Row> random_rows(const Workbench& bench) {
  Draws draws(7);
  std::vector<Row> rows(bench.settings.batch);
  for (Row& row : rows) {
    row.meaning = static_cast<int>(draws.below(bench.space.size()));
    for (int i = 0; i < bench.settings.max_length && (i == 0 || row.message.back() != 0 || bench.settings.fixed_length);
         ++i) {
      row.message.push_back(
          i < bench.settings.messages().chosen() ? static_cast<int>(draws.below(bench.settings.alphabet)) : 0);
    }
  }
  return rows;
}

// The loss whose gradient the engine should give. Advantages, and what the critic sees, are constants in it.
class Surrogate {
 public:
  Surrogate(const Workbench& bench, const std::vector<Row>& rows) : bench_(bench), s_(bench.settings), rows_(rows) {
    const Tensors weights = bench.weights();
    std::vector<reference::Vector> residuals;
    for (const Row& row : rows) {
      const Played& played = fixed_.emplace_back(reference::play(s_, bench.space, weights, row));
      residuals.push_back(costs_.emplace_back(costs_to_come(played)));
      for (std::size_t i = 0; is_vae() && i < residuals.back().size(); ++i)
        residuals.back()[i] -= reference::critic(weights, played.sender_states[i]);
    }
    reference::Vector totals(s_.max_length), counts(s_.max_length);
    for (const auto& own : residuals) {
      for (std::size_t i = 0; i < own.size(); ++i) totals[i] += own[i], ++counts[i];
    }
    for (std::size_t r = 0; r < rows.size(); ++r) {
      auto& own = advantages_.emplace_back(residuals[r]);
      for (std::size_t i = 0; i < own.size(); ++i) {
        const bool is_running = !is_vae() && s_.baseline == BaselineKind::kRunning;
        own[i] -= is_running ? bench.state.baseline : (totals[i] - own[i]) / std::max(1.0, counts[i] - 1);
        if (!is_running && !is_vae()) own[i] -= Workbench::input_baseline(rows[r].meaning);
      }
    }
  }

  const Played& played(std::size_t row) const { return fixed_[row]; }

  double operator()(const Tensors& weights) const {
    double total = 0;
    for (std::size_t r = 0; r < rows_.size(); ++r) {
      const Played now = reference::play(s_, bench_.space, weights, rows_[r]);
      total += now.loss - prior_weight() * std::accumulate(now.log_prior.begin(), now.log_prior.end(), 0.0);
      for (std::size_t i = 0; i < now.log_sender.size(); ++i) {
        total += advantages_[r][is_vae() ? i : 0] * now.log_sender[i] -
                 s_.entropy.value() * now.entropy[i] / static_cast<double>(rows_[r].message.size());
        if (is_vae()) total += std::pow(costs_[r][i] - reference::critic(weights, fixed_[r].sender_states[i]), 2);
      }
    }
    return total / static_cast<double>(rows_.size());
  }

 private:
  bool is_vae() const { return s_.has_beta(); }
  double prior_weight() const { return is_vae() ? bench_.state.beta : 1; }

  reference::Vector costs_to_come(const Played& played) const {
    const double penalty = s_.lazy ? std::pow(bench_.state.accuracy, 45) / s_.lazy_divisor : s_.length_penalty;
    reference::Vector costs(is_vae() ? played.log_sender.size() : 1, played.loss);
    for (std::size_t i = 0; i < costs.size(); ++i) {
      for (std::size_t j = i; j < played.log_prior.size(); ++j)
        costs[i] += penalty - prior_weight() * played.log_prior[j];
      for (std::size_t j = i; is_vae() && j < played.log_sender.size(); ++j)
        costs[i] += prior_weight() * played.log_sender[j];
    }
    return costs;
  }

  const Workbench& bench_;
  const Settings& s_;
  const std::vector<Row>& rows_;
  std::vector<Played> fixed_;
  std::vector<reference::Vector> costs_, advantages_;
};

// 17 and 5 leave partial vectors.
const std::string kSmallGame =
    "space=attributes:2,3; alphabet=4; max-length=5; hidden=17; receiver-hidden=5; embedding=3; batch=20;";

Tensors gradients_of(Workbench& bench) {
  std::vector<Row> rows = random_rows(bench);
  bench.play(rows);
  bench.backward();
  return bench.gradients();
}

// Each tensor, to `share` of its norm.
void check_near(const Tensors& found, const Tensors& expected, double share) {
  for (const auto& [name, gradient] : found) {
    double error = 0, norm = 0;
    for (std::size_t i = 0; i < gradient.size(); ++i) {
      error += std::pow(gradient[i] - expected.at(name)[i], 2);
      norm += std::pow(expected.at(name)[i], 2);
    }
    INFO(name);
    CHECK(std::sqrt(error) <= share * std::sqrt(norm));
  }
}

void check_against_processor(const std::string& config, std::initializer_list<nn::Precision> precisions) {
  INFO(config);
  Workbench processor(config, nn::Precision::kF32, make_cpu_backend());
  const Tensors expected = gradients_of(processor);
  for (const nn::Precision precision : precisions) {
    Workbench tested(config, precision);
    check_near(gradients_of(tested), expected, precision == nn::Precision::kF32 ? 1e-4 : 0.05);
  }
}

}  // namespace

TEST_CASE("a batch's gradients equal central differences of the reference", "[simd][device]") {
  const std::string config = GENERATE(
      "", "layer-norm=true; final-eos=free; baseline=per-input; length-penalty=0.3; loss-divisor=2",
      "sender=gru; receiver=gru; lazy=true",
      "sender=gru; receiver=gru; layer-norm=true; hidden=6; receiver-hidden=33; space=zipf:19",
      "impatient=true; noise=0.3", "objective=joint; prior=gamma:3,1; alphabet=18", "objective=joint; noise=0.2",
      "objective=vae; prior=monkey; entropy=0.2; length-penalty=0.1", "objective=vae; final-eos=free; layer-norm=true",
      "receiver=stack; layer-norm=true; max-length=7; pop-bound=1.5; push-bound=1.2; read-bound=3",
      "receiver=stack; objective=vae; impatient=true", "receiver=stack; branching=left; receiver-hidden=16",
      "receiver=stack; branching=random; objective=vae; layer-norm=true; final-eos=free",
      "space=dyck:2,4; meaning-coder=lstm", "space=dyck:2,4; meaning-coder=lstm-linear; layer-norm=true",
      "space=dyck:1,6; meaning-coder=lstm-blind; receiver=stack; branching=random",
      "receiver=stack; guess-from=controller; objective=vae; layer-norm=true; loss-divisor=attributes",
      "receiver=stack; stack-norm=true; receiver-hidden=11; lazy=true; lazy-divisor=5",
      "space=dyck:2,4; meaning-writer=lstm; receiver=stack; branching=random; stack-norm=true; guess-from=controller",
      "max-length=1; final-eos=free; batch=1", "fixed-length=true; noise=0.3; objective=vae",
      "sender-layers=3; receiver-layers=2; receiver-layer-norm=true; receiver-embedding=4; layer-norm=true",
      "sender=gru; receiver=gru; sender-layers=2; receiver-layers=2; dropout=0.25; objective=joint",
      "space=dyck:2,4; meaning-writer=lstm; dropout=0.5; fixed-length=true",
      "task=discrimination; candidates=6; test-fraction=0.4", "task=discrimination; candidates=batch; impatient=true",
      "task=discrimination; space=dyck:2,6; meaning-reader=lstm; receiver=stack; impatient=true; objective=vae");
  INFO(config);
  Workbench bench(kSmallGame + config);
  std::vector<Row> rows = random_rows(bench);
  bench.play(rows);
  const Surrogate surrogate(bench, rows);
  const auto said = bench.game.utterances();
  for (std::size_t r = 0; r < rows.size(); ++r) {
    const Played& played = surrogate.played(r);
    CHECK(said[r].right == played.right);
    if (!bench.settings.writes_sequences()) CHECK((said[r].guess == said[r].meaning) == played.right);
    CHECK(said[r].log_prior.value_or(0) ==
          near(std::accumulate(played.log_prior.begin(), played.log_prior.end(), 0.0), 1e-4));
  }
  bench.backward();
  check_gradients(bench.gradients(), bench.weights(), surrogate);
}

TEST_CASE("the gradients of soft messages equal central differences of the reference", "[simd][device]") {
  const std::string config = GENERATE(
      "estimator=gumbel; length-penalty=0.3; temperature=1.5; temperature-decay=0.9",
      "estimator=gumbel; final-eos=free; learn-temperature=true; temperature=0.8; layer-norm=true; sender=gru",
      "estimator=straight-through; length-penalty=0.2; receiver=gru; receiver-layers=2; sender-layers=2; dropout=0.25",
      "estimator=straight-through; fixed-length=true; task=discrimination; candidates=batch; learn-temperature=true",
      "estimator=gumbel; task=discrimination; candidates=3; receiver=stack; alphabet=18",
      "estimator=gumbel; fixed-length=true; space=dyck:2,4; meaning-coder=lstm; max-length=1");
  INFO(config);
  Workbench bench(kSmallGame + config);
  std::vector<Row> rows = random_rows(bench);
  bench.play(rows);
  bench.backward();
  for (Row& row : rows) row.offsets = reference::play(bench.settings, bench.space, bench.weights(), row).offsets;
  check_gradients(bench.gradients(), bench.weights(), [&](const Tensors& weights) {
    double total = 0;
    for (const Row& row : rows) total += reference::play(bench.settings, bench.space, weights, row).loss;
    return total / static_cast<double>(rows.size());
  });
}

TEST_CASE("the gradients of a game on real vectors equal central differences of the reference", "[device]") {
  const Scratch scratch;
  Draws draws(5);
  std::string table;
  for (int i = 0; i < 30 * 7; ++i) table += fmt::format("{}{}", draws.normal(), i % 7 < 6 ? "," : "\n");
  scratch.write("features.csv", table);
  Workbench bench(kSmallGame + "task=discrimination; candidates=4; space=vectors:" + scratch.path("features.csv"));
  std::vector<Row> rows = random_rows(bench);
  bench.play(rows);
  bench.backward();
  check_gradients(bench.gradients(), bench.weights(), Surrogate(bench, rows));
}

TEST_CASE("a pupil's gradient is that of the cross-entropy of its teacher's messages", "[device]") {
  Workbench bench(kSmallGame + "generations=2; layer-norm=true; sender-layers=2");
  Agent& teacher = *bench.model.schedule->agents().back();
  teacher.reset(9);
  Imitation& imitation = *bench.model.imitation;
  imitation.step(teacher, bench.model.schedule->reported().sender, bench.rng);
  const auto meanings = bench.backend->download(imitation.meanings(), 20),
             symbols = bench.backend->download(imitation.messages().symbols, 100),
             lengths = bench.backend->download(imitation.messages().lengths, 20);
  check_gradients(bench.gradients(), bench.weights(), [&](const Tensors& weights) {
    double total = 0;
    for (std::size_t i = 0; i < meanings.size(); ++i) {
      const Message message(&symbols[5 * i], &symbols[5 * i] + lengths[i]);
      for (const double log_p :
           reference::play(bench.settings, bench.space, weights, {meanings[i], message, message}).log_sender)
        total -= log_p / 20;
    }
    return total;
  });
}

// Enough nodes for several blocks, segments and windows of pending gradients.
TEST_CASE("a large batch's gradients equal the reference's and are the same on any thread count", "[large][threads]") {
  const std::string config =
      "space=uniform:50; alphabet=9; max-length=5; hidden=3; embedding=2; batch=1500; receiver=stack; branching=random";
  set_thread_count(1);
  Workbench bench(config);
  std::vector<Row> rows = random_rows(bench);
  bench.play(rows);
  bench.backward();
  Tensors gradients = bench.gradients();
  for (const std::size_t threads : {2, 16}) {
    set_thread_count(threads);
    Workbench other(config);
    CHECK((gradients_of(other) == gradients));
  }
  std::erase_if(gradients, [](const auto& entry) { return !entry.first.contains("weight_"); });
  check_gradients(gradients, bench.weights(), Surrogate(bench, rows));
}

TEST_CASE("bf16 gradients are near the f32 ones", "[large]") {
  if (!tests_cuda() && !nn::processor_has_bf16()) return skip("the processor has no bf16");
  const std::string config =
      kSmallGame + "hidden=150; receiver-hidden=131; batch=300;" +
      GENERATE("layer-norm=true", "sender=gru; receiver=stack; objective=vae", "space=dyck:2,4; meaning-coder=lstm",
               "estimator=gumbel; task=discrimination; sender-layers=2; receiver=gru; dropout=0.25");
  Workbench exact(config), fast(config, nn::Precision::kBf16);
  INFO(config);
  check_near(gradients_of(fast), gradients_of(exact), 0.05);  // bf16 keeps 8 bits, and a kink may be crossed
}

TEST_CASE("CUDA's gradients are the processor's", "[.][device]") {
  const auto [config, precision] = GENERATE(table<std::string, nn::Precision>({
      {"space=zipf:150; alphabet=9; batch=600; baseline=per-input; layer-norm=true; max-length=4", nn::Precision::kF32},
      {"batch=150; receiver=stack; branching=random; objective=vae; max-length=3", nn::Precision::kF32},
      {"batch=90; receiver=stack; sender=gru; objective=vae", nn::Precision::kBf16},
      {"batch=90; space=dyck:2,4; meaning-coder=lstm; receiver=stack; stack-norm=true", nn::Precision::kBf16},
      {"batch=40; estimator=gumbel; task=discrimination; candidates=batch; receiver=gru; receiver-layers=2; "
       "dropout=0.25; max-length=3",
       nn::Precision::kBf16},
  }));
  check_against_processor(kSmallGame + config, {precision});
}

TEST_CASE("CUDA's gradients are the processor's at the papers' sizes", "[.][large]") {
  const std::string stack =
      "space=attributes:4,8; receiver=stack; final-eos=free; layer-norm=true; hidden=512; batch=8192;";
  const std::string config = GENERATE_COPY(
      std::string("space=zipf:1000; alphabet=40; max-length=30; hidden=250; batch=5120"), stack,
      stack + "branching=random; objective=vae; sender=gru", stack + "space=dyck:4,8; meaning-coder=lstm; hidden=100");
  check_against_processor(config, {nn::Precision::kF32, nn::Precision::kBf16});
}

}  // namespace wordlaws
