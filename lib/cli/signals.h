// Lets work save itself when the process is asked to end.
#pragma once

#include <functional>

namespace wordlaws {

// Runs `work`, during which SIGINT, SIGTERM and SIGHUP only cancel the current context. If it then throws Cancelled,
// the process ends by that signal.
void run_stoppably(const std::function<void()>& work);

}  // namespace wordlaws
