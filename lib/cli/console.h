// The standard streams.
#pragma once

#include <chrono>
#include <mutex>

#include "cli/outputs.h"
#include "core/context.h"

namespace wordlaws {

// It is unbuffered, and throws as write_all does.
void write_stdout(std::string_view bytes);

// Shows the library's notes on stderr, and its progress if stderr is a terminal and the work is long.
class Console : public Listener {
 public:
  explicit Console(std::string program);
  Console(const Console&) = delete;
  ~Console() override;

  void note(std::string_view message) override;
  void progress(const std::function<std::string()>& describe) override;
  void end_progress() override;
  void will_read(const std::string& path) override { refuse_if_output(path); }

 private:
  void erase_line();

  std::string program_;
  bool is_terminal_, line_shown_ = false;
  std::chrono::steady_clock::time_point next_update_;
  std::mutex mutex_;
};

}  // namespace wordlaws
