#include "game/workbench.h"

namespace wordlaws {

TEST_CASE("Adam takes Kingma and Ba's steps with L2 in the gradient", "[simd][device]") {
  const auto backend = tested_backend();
  nn::ParameterLayout layout(backend->layout());
  const nn::Tensor& tensor = layout.declare({"w", {3, 2}, {50, 9}, {nn::Initialiser::kConstant, 2}});
  Agent agent(*backend, layout);
  agent.reset(1);
  int* const not_finite = backend->allocate<int>(1);
  double value = 2, m = 0, v = 0;
  for (int step = 1; step <= 3; ++step) {
    agent.write(tensor, Agent::kGradient, std::vector<float>(5 * 59, 1.0F - static_cast<float>(step)));
    agent.update({.learning_rate = 0.1, .l2 = 0.25}, not_finite);
    const double gradient = 1 - step + 0.25 * value;
    m = 0.9 * m + 0.1 * gradient;
    v = 0.999 * v + 0.001 * gradient * gradient;
    value -= 0.1 * m / (1 - std::pow(0.9, step)) / (std::sqrt(v / (1 - std::pow(0.999, step))) + 1e-8);
  }
  for (const float found : agent.read(tensor, Agent::kValues)) REQUIRE(found == near(value, 1e-5));
  CHECK(backend->download(not_finite, 1)[0] == 0);

  std::vector<float> gradient(5 * 59);
  gradient.back() = std::nanf("");
  agent.write(tensor, Agent::kGradient, gradient);
  agent.update({.learning_rate = 0.1, .l2 = 0}, not_finite);
  CHECK(backend->download(not_finite, 1)[0] == 1);
}

TEST_CASE("agents take turns with one game's activations and can be frozen and reset", "[device]") {
  const std::string config = "space=zipf:5; hidden=6; embedding=3; max-length=3; batch=9; receiver=stack";
  Workbench shared(config), alone(config);
  const reference::Tensors first = shared.weights();

  // Another pair plays between the steps, and the baseline is put back each time.
  Agent sender(*shared.backend, shared.model.environment.sender_layout);
  Agent receiver(*shared.backend, shared.model.environment.receiver_layout);
  sender.reset(2);
  receiver.reset(2);
  for (int step = 0; step < 2; ++step) {
    shared.game.seat(sender, receiver);
    shared.game.step(shared.rng);
    for (Workbench* bench : {&shared, &alone}) {
      bench->reset();
      REQUIRE(bench->model.train_step());
    }
  }
  const reference::Tensors trained = shared.weights();
  CHECK((trained == alone.weights()));

  shared.model.schedule->reported().sender.is_frozen = true;
  REQUIRE(shared.model.train_step());
  for (const auto& [name, values] : shared.weights()) {
    INFO(name);
    CHECK((values == trained.at(name)) == (name.starts_with("sender.") || name.starts_with("space.encoder")));
  }

  shared.model.schedule->begin();
  CHECK((shared.weights() == first));
}

}  // namespace wordlaws
