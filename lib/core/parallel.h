// The parallel loop. Callers cut work into tasks that depend on the data alone, so results never depend on the threads.
#pragma once

#include <algorithm>
#include <cstddef>

namespace wordlaws {

// Defaults to the number of cores that this process may use.
std::size_t thread_count();
void set_thread_count(std::size_t threads);

// 0 on the thread that runs parallel_for, and below thread_count() in its tasks.
std::size_t thread_index();

namespace detail {
void run_tasks(std::size_t count, void (*call)(const void*, std::size_t), const void* task);
}

// Calls task(i) for every i below `count`, and rethrows the exception of the lowest i that threw.
// It allocates nothing once its threads exist. Inside a task it is a plain loop.
template <class Task>
void parallel_for(std::size_t count, const Task& task) {
  detail::run_tasks(
      count, [](const void* erased, std::size_t i) { (*static_cast<const Task*>(erased))(i); }, &task);
}

constexpr std::size_t ceil_div(std::size_t count, std::size_t unit) { return (count + unit - 1) / unit; }

// Calls task(begin, end) on consecutive ranges of `grain` that cover [0, count).
template <class Task>
void parallel_ranges(std::size_t count, std::size_t grain, const Task& task) {
  parallel_for(ceil_div(count, grain), [&](std::size_t i) { task(i * grain, std::min(count, (i + 1) * grain)); });
}

}  // namespace wordlaws
