#include "runs/device.h"

#include <fmt/format.h>

#include "core/error.h"
#include "game/kernels/cpu.h"
#include "nn/backend/cpu/products.h"
#include "nn/backend/cuda_module.h"

namespace wordlaws {

std::unique_ptr<nn::Backend> open_device(Settings& settings) {
  const bool is_gpu = settings.device == Device::kCuda, has_bf16 = is_gpu || nn::processor_has_bf16();
  if (!settings.precision) settings.precision = has_bf16 ? nn::Precision::kBf16 : nn::Precision::kF32;
  if (settings.precision == nn::Precision::kBf16 && !has_bf16)
    throw Error("this processor has no bf16 products; use --precision f32");
  return is_gpu ? nn::make_cuda_backend() : make_cpu_backend();
}

void check_sizes(const Settings& settings, const Space& space) {
  if (static_cast<double>(settings.batch) * (std::max(settings.max_length, space.width) + 2) > 2e9) {
    throw Error("these settings need over 2,000 million states in memory; lower --batch or --max-length");
  }
  const double guesses = static_cast<double>(std::max(settings.batch, 256)) * settings.max_length;
  if (settings.discriminates() && guesses * settings.candidates.value_or(settings.batch) > 2e9)
    throw Error("these settings need over 2,000 million scores in memory; lower --batch or --candidates");
  if (static_cast<double>(space.width) * space.classes > 1 << 28)
    throw UsageError("a meaning's one-hot vector would have over 2^28 values");
}

void check_memory(const nn::Backend& device, const Settings& settings, double bytes) {
  if (const double available = device.available_bytes(); bytes > available) {
    throw Error(
        fmt::format("these settings need up to {:.1f} GB of {}memory, and {:.1f} GB is available; lower --batch, "
                    "--hidden or --max-length",
                    bytes / 1e9, settings.device == Device::kCuda ? "GPU " : "", available / 1e9));
  }
}

}  // namespace wordlaws
