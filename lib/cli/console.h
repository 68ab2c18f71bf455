#pragma once

#include <chrono>
#include <mutex>

#include "core/notify.h"

namespace wordlaws {

// Shows the library's notes on stderr while it lives, and its progress if stderr is a terminal and the work is long.
class Console : public Listener {
 public:
  explicit Console(std::string program);
  Console(const Console&) = delete;
  ~Console() override;

  void note(std::string_view message) override;
  void progress(const std::function<std::string()>& describe) override;
  void end_progress() override;

 private:
  void erase_line();

  std::string program_;
  bool is_terminal_, line_shown_ = false;
  std::chrono::steady_clock::time_point next_update_;
  std::mutex mutex_;
};

}  // namespace wordlaws
