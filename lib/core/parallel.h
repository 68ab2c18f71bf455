// The parallel loop. Callers cut work into tasks that depend on the data alone, so results never depend on the threads.
#pragma once

#include <algorithm>
#include <cstddef>

namespace wordlaws {

// Returns the threads of the current context.
std::size_t thread_count();
// Returns 0 on the thread that runs parallel_for, and a number below thread_count() in its tasks.
std::size_t thread_index();

// This is a task of any type, which is passed on with no allocation.
struct ErasedTask {
  void (*call)(const void* task, std::size_t i);
  const void* task;
  bool is_uninterrupted = false;

  void operator()(std::size_t i) const;
};
void run_tasks(std::size_t count, ErasedTask task);

// Calls task(i) for every i below `count`, and rethrows the exception of the lowest i that threw.
// It allocates nothing once its threads exist. Inside a task it is a plain loop.
template <class Task>
void parallel_for(std::size_t count, const Task& task) {
  const auto call = [](const void* erased, std::size_t i) { (*static_cast<const Task*>(erased))(i); };
  run_tasks(count, {call, &task});
}

constexpr std::size_t ceil_div(std::size_t count, std::size_t unit) { return (count + unit - 1) / unit; }

// Calls task(begin, end) on consecutive ranges of `grain` that cover [0, count).
template <class Task>
void parallel_ranges(std::size_t count, std::size_t grain, const Task& task) {
  parallel_for(ceil_div(count, grain), [&](std::size_t i) { task(i * grain, std::min(count, (i + 1) * grain)); });
}

}  // namespace wordlaws
