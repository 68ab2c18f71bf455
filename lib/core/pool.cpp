#include "core/pool.h"

#include <chrono>
#include <utility>

namespace wordlaws {
namespace {

thread_local bool in_task = false;
thread_local std::size_t own_index = 0;

// Waking a sleeping thread costs more than many tasks do, so a thread first polls for a moment.
void await_change(const std::atomic<std::uint32_t>& value, std::uint32_t old) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::microseconds(200);
  while (value == old && std::chrono::steady_clock::now() < deadline) std::this_thread::yield();
  // A wait's last load is inside the C++ run time, where ThreadSanitizer cannot see it, so the value is read again.
  while (value == old) value.wait(old);
}

}  // namespace

Pool::~Pool() {
  stopping_ = true;
  announce();
  workers_.clear();
}

std::size_t Pool::thread_index() { return own_index; }
bool Pool::is_in_task() { return in_task; }

void Pool::run(std::size_t count, const ErasedTask& task) {
  while (workers_.size() + 1 < std::min(count, threads_)) {
    try {
      workers_.emplace_back([this, index = workers_.size() + 1] { serve(index); });
    } catch (const std::system_error&) {
      break;  // A limit on memory or processes allows no more, and fewer give the same result.
    }
  }
  count_ = failed_task_ = count;
  task_ = task;
  unfinished_ = count;
  // This is read first, since a worker that is still awake may finish the whole loop as soon as there are tasks.
  const std::uint32_t finished = loops_finished_;
  unclaimed_ = count;
  announce();
  drain();
  await_change(loops_finished_, finished);
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void Pool::announce() {
  ++announcements_;
  announcements_.notify_all();
}

void Pool::serve(std::size_t index) {
  const Context::Scope scope(context_);
  own_index = index;
  for (std::uint32_t seen = announcements_; !stopping_; seen = announcements_) {
    drain();
    await_change(announcements_, seen);
  }
}

// A loop cannot end while a claimed task runs, so its fields are stable from the claim on.
void Pool::drain() {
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

void Pool::attempt(std::size_t i) {
  try {
    task_(i);
  } catch (...) {
    const std::lock_guard lock(failure_mutex_);
    if (i >= failed_task_) return;
    failed_task_ = i;
    failure_ = std::current_exception();
  }
}

}  // namespace wordlaws
