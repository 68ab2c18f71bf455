// A context's threads. They start when a loop first needs them, so a filter with little input never pays for them.
#pragma once

#include <atomic>
#include <cstdint>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include "core/context.h"
#include "core/parallel.h"

namespace wordlaws {

class Pool {
 public:
  Pool(Context& context, std::size_t threads) : context_(context), threads_(threads) {}
  ~Pool();

  std::size_t threads() const { return threads_; }
  // Returns 0 on the thread that runs a loop, and a number below threads() on the others.
  static std::size_t thread_index();
  static bool is_in_task();

  // The calling thread takes tasks too. It rethrows the exception of the lowest task that threw.
  void run(std::size_t count, const ErasedTask& task);

 private:
  void announce();
  void serve(std::size_t index);
  void drain();
  void attempt(std::size_t i);

  Context& context_;
  std::size_t threads_, count_ = 0, failed_task_ = 0;
  ErasedTask task_{};
  std::atomic<std::size_t> unclaimed_ = 0, unfinished_ = 0;
  std::atomic<std::uint32_t> announcements_ = 0, loops_finished_ = 0;
  std::atomic<bool> stopping_ = false;
  std::mutex failure_mutex_;
  std::exception_ptr failure_;
  std::vector<std::jthread> workers_;
};

}  // namespace wordlaws
