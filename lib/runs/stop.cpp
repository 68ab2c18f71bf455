#include "runs/stop.h"

#include <array>
#include <atomic>
#include <csignal>
#include <cstdlib>

namespace wordlaws {
namespace {

std::atomic<int> stop_signal = 0;

// A signal that nohup or the shell has made the process ignore stays ignored.
void set_stop_handler(void (*handler)(int)) {
  for (const int signal : std::array{SIGINT, SIGTERM, SIGHUP}) {
    if (std::signal(signal, handler) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

}  // namespace

void run_stoppably(const std::function<void()>& work) {
  set_stop_handler([](int signal) { stop_signal = signal; });
  try {
    work();
    set_stop_handler(SIG_DFL);
  } catch (const Stopped&) {
    set_stop_handler(SIG_DFL);
    std::raise(stop_signal);
    std::_Exit(128 + stop_signal);  // the first process of a container is spared by its own signals
  }
}

bool stop_is_asked() { return stop_signal != 0; }

}  // namespace wordlaws
