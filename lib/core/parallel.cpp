#include "core/parallel.h"

#include <sched.h>

#include <atomic>
#include <chrono>
#include <cstdint>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace wordlaws {
namespace {

thread_local bool in_task = false;
thread_local std::size_t own_index = 0;

std::size_t usable_cores() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return static_cast<std::size_t>(CPU_COUNT(&cores));
  return std::max(1U, std::thread::hardware_concurrency());
}

// Waking a sleeping thread costs more than many tasks do, so a thread first polls for a moment.
void await_change(const std::atomic<std::uint32_t>& value, std::uint32_t old) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::microseconds(200);
  while (value == old && std::chrono::steady_clock::now() < deadline) std::this_thread::yield();
  value.wait(old);
}

class Pool {
 public:
  ~Pool() { stop(); }

  std::size_t threads() const { return threads_; }
  void set_threads(std::size_t threads) {
    stop();
    threads_ = threads;
  }

  void run(std::size_t count, void (*call)(const void*, std::size_t), const void* task) {
    while (workers_.size() + 1 < std::min(count, threads_)) {
      try {
        workers_.emplace_back([this, index = workers_.size() + 1] { serve(index); });
      } catch (const std::system_error&) {
        break;  // a limit on memory or processes allows no more, and fewer give the same result
      }
    }
    count_ = failed_task_ = count;
    call_ = call;
    task_ = task;
    unfinished_ = count;
    // Read first: a worker that is still awake may finish the whole loop as soon as there are tasks to claim.
    const std::uint32_t finished = loops_finished_;
    unclaimed_ = count;
    announce();
    drain();
    await_change(loops_finished_, finished);
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
  }

 private:
  void announce() {
    ++announcements_;
    announcements_.notify_all();
  }

  void stop() {
    stopping_ = true;
    announce();
    workers_.clear();
    stopping_ = false;
  }

  void serve(std::size_t index) {
    own_index = index;
    for (std::uint32_t seen = announcements_; !stopping_; seen = announcements_) {
      drain();
      await_change(announcements_, seen);
    }
  }

  // A loop cannot end while a claimed task runs, so its fields are stable from the claim on.
  void drain() {
    in_task = true;
    for (std::size_t left = unclaimed_; left > 0;) {
      if (!unclaimed_.compare_exchange_weak(left, left - 1)) continue;
      attempt(count_ - left);
      if (--unfinished_ == 0) {
        ++loops_finished_;
        loops_finished_.notify_all();
      }
      left = unclaimed_;
    }
    in_task = false;
  }

  void attempt(std::size_t i) {
    try {
      call_(task_, i);
    } catch (...) {
      const std::lock_guard lock(failure_mutex_);
      if (i >= failed_task_) return;
      failed_task_ = i;
      failure_ = std::current_exception();
    }
  }

  std::size_t threads_ = usable_cores();
  std::size_t count_ = 0, failed_task_ = 0;
  void (*call_)(const void*, std::size_t) = nullptr;
  const void* task_ = nullptr;
  std::atomic<std::size_t> unclaimed_ = 0, unfinished_ = 0;
  std::atomic<std::uint32_t> announcements_ = 0, loops_finished_ = 0;
  std::atomic<bool> stopping_ = false;
  std::mutex failure_mutex_;
  std::exception_ptr failure_;
  std::vector<std::jthread> workers_;
};

Pool& pool() {
  static Pool instance;
  return instance;
}

}  // namespace

std::size_t thread_count() { return pool().threads(); }
void set_thread_count(std::size_t threads) { pool().set_threads(threads); }
std::size_t thread_index() { return own_index; }

void detail::run_tasks(std::size_t count, void (*call)(const void*, std::size_t), const void* task) {
  if (count > 1 && !in_task && thread_count() > 1) return pool().run(count, call, task);
  for (std::size_t i = 0; i < count; ++i) call(task, i);
}

}  // namespace wordlaws
