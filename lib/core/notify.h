// What the library tells the user beside its results. Nothing is shown until a program installs a listener.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace wordlaws {

class Listener {
 public:
  virtual ~Listener() = default;
  virtual void note(std::string_view message) = 0;
  virtual void progress(const std::function<std::string()>& describe) = 0;
  virtual void end_progress() = 0;
};

void set_listener(Listener* listener);

// A remark that the user should see: which format was taken, why a figure is missing.
void note(std::string_view message);

// Cheap enough to call for every block of work: `describe` runs only when its text is to be shown.
void progress(const std::function<std::string()>& describe);
void end_progress();

}  // namespace wordlaws
