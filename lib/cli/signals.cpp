#include "cli/signals.h"

#include <array>
#include <atomic>
#include <csignal>
#include <cstdlib>

#include "core/context.h"

namespace wordlaws {
namespace {

std::atomic<int> stop_signal = 0;
std::atomic<Context*> stopped_context = nullptr;

// A signal that nohup or the shell has made the process ignore stays ignored.
void set_stop_handler(void (*handler)(int)) {
  for (const int signal : std::array{SIGINT, SIGTERM, SIGHUP}) {
    if (std::signal(signal, handler) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

}  // namespace

void run_stoppably(const std::function<void()>& work) {
  stopped_context = Context::current();
  set_stop_handler([](int signal) {
    stop_signal = signal;
    stopped_context.load()->set_cancelled(true);
  });
  try {
    work();
    set_stop_handler(SIG_DFL);
    Context::current()->set_cancelled(false);  // The work has ended all the same, so its result is shown.
  } catch (const Cancelled&) {
    set_stop_handler(SIG_DFL);
    std::raise(stop_signal);
    std::_Exit(128 + stop_signal);  // The first process of a container is spared by its own signals.
  }
}

}  // namespace wordlaws
