// FFTW's transform of real values. Any thread may call these.
#pragma once

#include "core/buffer.h"

namespace wordlaws {

// A buffer holds size + 2 values, since the spectrum is size / 2 + 1 pairs of real and imaginary parts.
// Plans are kept for good, so the sizes should be powers of two.
void to_spectrum(Buffer<double>& data);
// The result is `size` times the values that gave the spectrum.
void from_spectrum(Buffer<double>& data);

}  // namespace wordlaws
