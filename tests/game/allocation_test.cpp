#include "game/workbench.h"

namespace wordlaws {
namespace {

// Passes everything on, and counts the requests for memory.
class CountingBackend final : public nn::Backend {
 public:
  void* allocate_bytes(std::size_t size) override { return ++requests, device_->allocate_bytes(size); }
  nn::Weights* make_weights(const nn::WeightShape& shape) override { return ++requests, device_->make_weights(shape); }
  double available_bytes() const override { return device_->available_bytes(); }
  std::size_t local_rows(std::size_t rows) const override { return device_->local_rows(rows); }
  void copy_bytes(void* to, const void* from, std::size_t size) override { device_->copy_bytes(to, from, size); }
  void refresh(std::span<nn::Weights* const> weights) override { device_->refresh(weights); }
  void run(nn::Work work, int begin, int end, std::initializer_list<nn::Op> chain) override {
    device_->run(work, begin, end, chain);
  }

  int requests = 0;

 private:
  std::unique_ptr<nn::Backend> device_ = nn::make_cpu_backend();
};

}  // namespace

TEST_CASE("a step asks its back end for no memory") {
  CountingBackend backend;
  const Settings settings =
      settings_from("test", "space=dyck:2,4\nmeaning-coder=lstm\nreceiver=stack\nobjective=vae\nhidden=8\nbatch=50");
  const Space space = make_space(settings);
  Model model(backend, settings, space);
  Game game(model, Game::kTraining, nn::Precision::kF32, settings.batch);
  model.initialise();
  const int before = backend.requests;
  CHECK(game.train_step());
  CHECK(backend.requests == before);
}

}  // namespace wordlaws
