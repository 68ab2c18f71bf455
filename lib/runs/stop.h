// Lets runs save themselves when the process is asked to end.
#pragma once

#include <functional>

namespace wordlaws {

// Thrown by work that has saved what it had.
struct Stopped {};

// Runs `work`, during which SIGINT, SIGTERM and SIGHUP only make stop_is_asked true. If it throws Stopped, the process
// ends by that signal.
void run_stoppably(const std::function<void()>& work);
bool stop_is_asked();

}  // namespace wordlaws
