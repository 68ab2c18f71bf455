// What share of oneDNN's peak a training step reaches, counting only the products' operations over the whole step.
#include <fmt/format.h>

#include <chrono>

#include "core/context.h"
#include "nn/backend/cpu/products.h"
#include "runs/config.h"
#include "runs/device.h"
#include "runs/model.h"

namespace wordlaws {
namespace {

// The best of several rounds, after one to warm up.
double gigaflops(int rounds, const std::function<void()>& work) {
  double best = 0;
  work();
  while (rounds-- > 0) {
    const double before = nn::product_flops();
    const auto start = std::chrono::steady_clock::now();
    work();
    best = std::max(best, (nn::product_flops() - before) / 1e9 /
                              std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
  return best;
}

double peak() {
  constexpr int kRows = 8192, kWidth = 512;
  Settings settings;
  const auto backend = open_device(settings);
  const nn::Precision precision = settings.precision.value();
  nn::PackedWeights* const weights = backend->make_weights({.offset = 0,
                                                            .stride = kWidth,
                                                            .outputs = kWidth,
                                                            .inputs = kWidth,
                                                            .precision = precision,
                                                            .runs_backward = false});
  backend->load({&weights, 1}, backend->matrix(kWidth, kWidth));
  const nn::Multiply product{weights, backend->local(kRows, kWidth, precision), backend->local(kRows, kWidth)};
  return gigaflops(100, [&] { backend->run(0, kRows, {product}); });
}

double of_training(const std::string& config, int rounds) {
  Settings settings = settings_from("workload", config);
  const auto backend = open_device(settings);
  const Space space = make_space(settings, settings.seed);
  Model model(*backend, settings, space, nn::Use::kTraining);
  model.schedule->begin();
  return gigaflops(rounds, [&] { model.train_step(); });
}

}  // namespace
}  // namespace wordlaws

int main() {
  using namespace wordlaws;
  Context context;
  const Context::Scope scope(context);
  const double most = peak();
  fmt::print("\noneDNN's peak: {:.0f} GFLOP/s\n", most);
  const std::string channel = "alphabet=40\nmax-length=30\n";
  const std::string dyck = "space=dyck:4,8\nreceiver=stack\nfinal-eos=free\nlayer-norm=true\nhidden=128\nbatch=1024\n";
  for (const auto& [name, rate] : {std::pair{"small", of_training(channel + "hidden=100\nlayer-norm=true", 20)},
                                   {"channel", of_training(channel + "space=zipf:1000\nhidden=250\nbatch=5120", 3)},
                                   {"dyck, learned", of_training(dyck + "branching=learned", 40)},
                                   {"dyck, random", of_training(dyck + "branching=random", 40)}}) {
    fmt::print("{:<14} {:.0f} GFLOP/s, {:.0f}% of it\n", name, rate, 100 * rate / most);
  }
}
