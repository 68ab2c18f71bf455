// Planning takes longer than all the transforms of a book. So each direction is planned only when it is needed, and out
// of place, for which the planner has a third as many ways to try.
#include "stats/fourier.h"

#include <fftw3.h>

#include <map>
#include <memory>
#include <mutex>

namespace wordlaws {
namespace {

enum class Direction { kForward, kBackward };

fftw_complex* pairs(Buffer<double>& data) { return reinterpret_cast<fftw_complex*>(data.data()); }

// Planning is not thread-safe, and only an estimated plan is the same in every run. It leaves the buffers as they are.
fftw_plan plan_for(Direction direction, Buffer<double>& from, Buffer<double>& to) {
  struct Destroy {
    void operator()(fftw_plan plan) const { fftw_destroy_plan(plan); }
  };
  static std::mutex mutex;
  static std::map<std::pair<Direction, std::size_t>, std::unique_ptr<fftw_plan_s, Destroy>> planned;
  const std::lock_guard lock(mutex);
  auto& plan = planned[{direction, from.size()}];
  if (plan) return plan.get();
  const fftw_iodim64 shape{static_cast<std::ptrdiff_t>(from.size() - 2), 1, 1};
  plan.reset(direction == Direction::kForward
                 ? fftw_plan_guru64_dft_r2c(1, &shape, 0, nullptr, from.data(), pairs(to), FFTW_ESTIMATE)
                 : fftw_plan_guru64_dft_c2r(1, &shape, 0, nullptr, pairs(from), to.data(), FFTW_ESTIMATE));
  return plan.get();
}

void transform(Direction direction, Buffer<double>& data) {
  // A thread remembers its last plan, so that the many blocks of a series do not contend for the lock.
  thread_local Buffer<double> result;
  thread_local std::pair<Direction, fftw_plan> last{};
  if (last.first != direction || result.size() != data.size()) last.second = nullptr;
  result.resize(data.size());
  if (last.second == nullptr) last = {direction, plan_for(direction, data, result)};
  if (direction == Direction::kForward) {
    fftw_execute_dft_r2c(last.second, data.data(), pairs(result));
  } else {
    fftw_execute_dft_c2r(last.second, pairs(data), result.data());
  }
  std::swap(data, result);
}

}  // namespace

void to_spectrum(Buffer<double>& data) { transform(Direction::kForward, data); }
void from_spectrum(Buffer<double>& data) { transform(Direction::kBackward, data); }

}  // namespace wordlaws
