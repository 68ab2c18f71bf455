// FFTW's transform of real values, in place.
#pragma once

#include "core/buffer.h"

struct fftw_plan_s;

namespace wordlaws {

// A buffer has room for size + 2 values, since the spectrum is size / 2 + 1 pairs of real and imaginary parts.
class RealTransform {
 public:
  // Plans are kept for good, so the sizes should be powers of two. Any thread may call it, and use the result.
  static const RealTransform& of_size(std::size_t size);

  explicit RealTransform(std::size_t size);
  RealTransform(const RealTransform&) = delete;
  ~RealTransform();

  void forward(Buffer<double>& data) const;
  // The result is `size` times the values that gave the spectrum.
  void backward(Buffer<double>& data) const;

 private:
  fftw_plan_s *forward_, *backward_;
};

}  // namespace wordlaws
