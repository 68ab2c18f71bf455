#include "game/reference.h"
#include "support/device.h"
#include "support/harness.h"

namespace wordlaws {
namespace {

using Actions = std::vector<std::array<float, 3>>;

// Pushes the unit vectors in turn through the engine's kernel, and returns what it reads: the weight of each.
std::vector<std::vector<float>> reads_of(const Actions& actions, nn::Branching branching) {
  const auto backend = tested_backend();
  const auto depth = static_cast<int>(actions.size());
  nn::Trie trie(*backend, 1, std::vector<std::size_t>(depth, 1));
  const auto by_node = [&](int columns) { return backend->matrix(depth + 1, columns); };
  const nn::StackTape tape{branching,      depth,         {}, by_node(depth), by_node(depth), by_node(3),
                           by_node(depth), by_node(depth)};
  trie.plant(1);
  std::vector<std::vector<float>> reads;
  for (int node = 1; node <= depth; ++node) {
    trie.grow({});
    std::vector<float> unit(backend->layout().pitch(depth));
    unit[node - 1] = 50;  // tanh makes it 1.
    nn::StackForward kernel{.trie = trie.view(),
                            .tape = tape,
                            .norm = {},
                            .value_products = by_node(depth),
                            .action_products = by_node(3),
                            .value_bias = backend->upload(unit),
                            .action_bias = backend->allocate<float>(3),
                            .rng = {Random(1, Purpose::kTest), 0, 0}};
    for (int i = 0; i < 3; ++i) kernel.tape.bounds[i] = 2 * actions[node - 1][i];  // The sigmoid of 0 halves them.
    backend->run(node, node + 1, {kernel});
    reads.push_back(backend->download(reinterpret_cast<const float*>(tape.reads.address(node)), depth));
  }
  return reads;
}

}  // namespace

TEST_CASE("the stack agrees with an example worked by hand", "[device]") {
  // Strengths after each step: 0.8; 0.7 0.5; 0.3 0 0.9; 0.1 0 0 1.5.
  const Actions actions{{0, 0.8F, 1}, {0.1F, 0.5F, 1}, {0.9F, 0.9F, 1}, {1.1F, 1.5F, 2}};
  const std::vector<std::vector<double>> expected{{0.8, 0, 0, 0}, {0.5, 0.5, 0, 0}, {0.1, 0, 0.9, 0}, {0.1, 0, 0, 1.5}};
  const auto reads = reads_of(actions, nn::Branching::kLearned);
  reference::Stack plain;
  for (std::size_t step = 0; step < 4; ++step) {
    reference::Vector unit(4);
    unit[step] = 1;
    const reference::Vector read = plain.step(unit, actions[step][0], actions[step][1], actions[step][2]);
    for (std::size_t i = 0; i < 4; ++i) {
      CHECK(reads[step][i] == near(expected[step][i], 1e-6));
      CHECK(read[i] == near(expected[step][i], 1e-6));
    }
  }
}

TEST_CASE("with strengths of 0 and 1 it is an ordinary stack and left branching reads what it pushed", "[device]") {
  Draws draws(1);
  Actions actions(60);
  for (auto& step : actions)
    step = {draws.below(5) < 2 ? 1.0F : 0.0F, draws.below(5) < 3 ? 1.0F : 0.0F, draws.below(5) < 4 ? 1.0F : 0.0F};
  const auto reads = reads_of(actions, nn::Branching::kLearned), left = reads_of(actions, nn::Branching::kLeft);
  std::vector<std::size_t> stack;
  for (std::size_t step = 0; step < actions.size(); ++step) {
    if (actions[step][0] == 1 && !stack.empty()) stack.pop_back();
    if (actions[step][1] == 1) stack.push_back(step);
    for (std::size_t i = 0; i < actions.size(); ++i) {
      REQUIRE(reads[step][i] == near(actions[step][2] == 1 && !stack.empty() && stack.back() == i ? 1 : 0, 1e-6));
      REQUIRE(left[step][i] == near(i == step ? 1 : 0, 1e-6));
    }
  }
}

}  // namespace wordlaws
