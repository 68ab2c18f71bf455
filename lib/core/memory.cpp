#include "core/memory.h"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <fstream>
#include <limits>
#include <string>

#include "core/control_groups.h"

namespace wordlaws {
namespace {

constexpr double kUnlimited = std::numeric_limits<double>::infinity();

// Reads a size from a file of lines such as "MemAvailable: 12 kB".
double bytes_in(const char* path, std::string_view key, double otherwise) {
  std::ifstream file(path);
  double kilobytes = 0;
  for (std::string word; file >> word;) {
    if (word == key && file >> kilobytes) return 1024 * kilobytes;
  }
  return otherwise;
}

double own_bytes() { return bytes_in("/proc/self/status", "RssAnon:", 0); }

// Counts as much of `swap` as the group may use.
double bytes_left(double swap) {
  const double limit = std::min(
      memory_limit("memory.limit_in_bytes", "memory.max") + std::min(swap, memory_limit("", "memory.swap.max")),
      memory_limit("memory.memsw.limit_in_bytes", ""));
  return std::min(bytes_in("/proc/meminfo", "MemAvailable:", kUnlimited) + swap, limit - own_bytes());
}

void watch(const std::stop_token& stop, const std::function<void()>& on_exhaustion) {
  constexpr double kFastestGrowth = 2e10;  // It is in bytes a second.
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any never;
  for (double seconds = 0.01;;) {
    never.wait_for(lock, stop, std::chrono::duration<double>(seconds), [] { return false; });
    if (stop.stop_requested()) return;
    try {
      // The margin grows with the process, so that of several in a pipe the large one gives up.
      const double spare = bytes_left(bytes_in("/proc/meminfo", "SwapFree:", 0)) - std::min(0.04 * own_bytes(), 256e6);
      if (spare < 0) on_exhaustion();
      seconds = std::clamp(spare / kFastestGrowth, 0.002, 1.0);
    } catch (const std::bad_alloc&) {
      return;  // The program's next request will fail too.
    }
  }
}

}  // namespace

double available_memory() { return bytes_left(0); }

MemoryWatch::MemoryWatch(std::function<void()> on_exhaustion) {
  try {
    thread_ = std::jthread(watch, std::move(on_exhaustion));
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch)
    // A limit on processes need not stop the work.
  }
}

}  // namespace wordlaws
