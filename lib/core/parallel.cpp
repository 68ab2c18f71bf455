#include "core/parallel.h"

#include <optional>

#include "core/pool.h"

namespace wordlaws {

std::size_t thread_count() { return Context::current() != nullptr ? Context::current()->pool().threads() : 1; }
std::size_t thread_index() { return Pool::thread_index(); }

void ErasedTask::operator()(std::size_t i) const {
  std::optional<Uninterrupted> as_the_caller;
  if (is_uninterrupted) as_the_caller.emplace();
  throw_if_cancelled();
  call(task, i);
}

void run_tasks(std::size_t count, ErasedTask task) {
  task.is_uninterrupted = Uninterrupted::is_in_force();
  if (count > 1 && !Pool::is_in_task() && thread_count() > 1) return Context::current()->pool().run(count, task);
  for (std::size_t i = 0; i < count; ++i) task(i);
}

}  // namespace wordlaws
