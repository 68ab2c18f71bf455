#include "core/notify.h"

namespace wordlaws {
namespace {
Listener* installed = nullptr;
}

void set_listener(Listener* listener) { installed = listener; }

void note(std::string_view message) {
  if (installed != nullptr) installed->note(message);
}

void progress(const std::function<std::string()>& describe) {
  if (installed != nullptr) installed->progress(describe);
}

void end_progress() {
  if (installed != nullptr) installed->end_progress();
}

}  // namespace wordlaws
