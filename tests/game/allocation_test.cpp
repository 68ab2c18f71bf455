#include "game/workbench.h"

namespace wordlaws {
namespace {

// Passes everything on, and counts the requests for memory.
class CountingBackend final : public nn::Backend {
 public:
  void* allocate_bytes(std::size_t size) override {
    ++requests;
    return device_->allocate_bytes(size);
  }
  nn::PackedWeights* make_weights(const nn::WeightShape& shape) override {
    ++requests;
    return device_->make_weights(shape);
  }
  const nn::Layout& layout() const override { return device_->layout(); }
  double available_bytes() const override { return device_->available_bytes(); }
  std::size_t local_rows(std::size_t rows) const override { return device_->local_rows(rows); }
  void copy_bytes(void* to, const void* from, std::size_t size) override { device_->copy_bytes(to, from, size); }
  void load(std::span<nn::PackedWeights* const> weights, const nn::Matrix& arena) override {
    device_->load(weights, arena);
  }
  void run(int begin, int end, std::initializer_list<nn::Op> chain) override { device_->run(begin, end, chain); }
  void add(const nn::OuterProducts& products, int begin, int end) override { device_->add(products, begin, end); }

  int requests = 0;

 private:
  std::unique_ptr<nn::Backend> device_ = make_cpu_backend();
};

}  // namespace

TEST_CASE("a step asks its back end for no memory") {
  Workbench bench("space=dyck:2,4; meaning-coder=lstm; receiver=stack; objective=vae; hidden=8; batch=50",
                  nn::Precision::kF32, std::make_unique<CountingBackend>());
  const int& requests = static_cast<CountingBackend&>(*bench.backend).requests;
  const int before = requests;
  CHECK(bench.model.train_step());
  CHECK(requests == before);
}

}  // namespace wordlaws
