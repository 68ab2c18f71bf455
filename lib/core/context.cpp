#include "core/context.h"

#include <sched.h>

#include <cmath>
#include <utility>

#include "core/control_groups.h"
#include "core/pool.h"

namespace wordlaws {
namespace {

thread_local Context* current_context = nullptr;
thread_local bool is_uninterrupted = false;

std::size_t usable_cores() {
  cpu_set_t cores;
  const double allowed = sched_getaffinity(0, sizeof cores, &cores) == 0
                             ? CPU_COUNT(&cores)
                             : std::max(1U, std::thread::hardware_concurrency());
  static const double quota = processor_quota();
  return static_cast<std::size_t>(std::min(allowed, std::ceil(quota)));
}

Listener* current_listener() { return current_context != nullptr ? current_context->listener() : nullptr; }

}  // namespace

Context::Context(Listener* listener) : listener_(listener) { set_threads(usable_cores()); }
Context::~Context() = default;

Context::Scope::Scope(Context& context) : outer_(std::exchange(current_context, &context)) {}
Context::Scope::~Scope() { current_context = outer_; }
Context* Context::current() { return current_context; }

void Context::set_threads(std::size_t threads) { pool_ = std::make_unique<Pool>(*this, threads); }

void note(std::string_view message) {
  if (Listener* const listener = current_listener()) listener->note(message);
}

void progress(const std::function<std::string()>& describe) {
  if (Listener* const listener = current_listener()) listener->progress(describe);
}

void end_progress() {
  if (Listener* const listener = current_listener()) listener->end_progress();
}

void will_read(const std::string& path) {
  if (Listener* const listener = current_listener()) listener->will_read(path);
}

bool is_cancelled() { return current_context != nullptr && current_context->is_cancelled(); }

void throw_if_cancelled() {
  if (!is_uninterrupted && is_cancelled()) throw Cancelled();
}

Uninterrupted::Uninterrupted() : was_in_force_(std::exchange(is_uninterrupted, true)) {}
Uninterrupted::~Uninterrupted() { is_uninterrupted = was_in_force_; }
bool Uninterrupted::is_in_force() { return is_uninterrupted; }

}  // namespace wordlaws
