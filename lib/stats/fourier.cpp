#include "stats/fourier.h"

#include <fftw3.h>

#include <map>
#include <mutex>

namespace wordlaws {
namespace {

fftw_complex* pairs(Buffer<double>& data) { return reinterpret_cast<fftw_complex*>(data.data()); }

}  // namespace

// Planning is not thread-safe, and only an estimated plan is the same in every run.
const RealTransform& RealTransform::of_size(std::size_t size) {
  static std::mutex mutex;
  static std::map<std::size_t, RealTransform> planned;
  const std::lock_guard lock(mutex);
  return planned.try_emplace(size, size).first->second;
}

RealTransform::RealTransform(std::size_t size) {
  Buffer<double> data(size + 2);
  const fftw_iodim64 shape{static_cast<std::ptrdiff_t>(size), 1, 1};
  forward_ = fftw_plan_guru64_dft_r2c(1, &shape, 0, nullptr, data.data(), pairs(data), FFTW_ESTIMATE);
  backward_ = fftw_plan_guru64_dft_c2r(1, &shape, 0, nullptr, pairs(data), data.data(), FFTW_ESTIMATE);
}

RealTransform::~RealTransform() {
  fftw_destroy_plan(forward_);
  fftw_destroy_plan(backward_);
}

void RealTransform::forward(Buffer<double>& data) const { fftw_execute_dft_r2c(forward_, data.data(), pairs(data)); }

void RealTransform::backward(Buffer<double>& data) const { fftw_execute_dft_c2r(backward_, pairs(data), data.data()); }

}  // namespace wordlaws
