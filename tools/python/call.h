// One call from Python into the library.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace wordlaws {

// Does the work on a thread and in a context of its own, without the interpreter's lock. Ctrl-C cancels it. Its notes
// are added to `notes`, and it may read none of the files in `outputs`.
void call_library(const std::function<void()>& work, std::vector<std::string>& notes,
                  const std::vector<std::string>& outputs = {});

}  // namespace wordlaws
