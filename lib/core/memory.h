#pragma once

#include <functional>
#include <thread>

namespace wordlaws {

// Returns the bytes that this process can still take: what the system has, or less if its control group sets a limit.
double available_memory();

// Linux grants memory that it does not have, and later kills the process without a word. While this lives, it calls
// `on_exhaustion`, which must not return, just before that would happen.
class MemoryWatch {
 public:
  explicit MemoryWatch(std::function<void()> on_exhaustion);

 private:
  std::jthread thread_;
};

}  // namespace wordlaws
