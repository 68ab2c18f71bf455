#include "cli/console.h"

#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include "io/output.h"

namespace wordlaws {
namespace {
using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
}  // namespace

void write_stdout(std::string_view bytes) {
  static const bool shares_terminal = isatty(STDOUT_FILENO) != 0;
  if (shares_terminal) end_progress();
  write_all(STDOUT_FILENO, bytes, "standard output");
}

Console::Console(std::string program)
    : program_(std::move(program)), is_terminal_(isatty(STDERR_FILENO) != 0), next_update_(Clock::now() + 1s) {}

Console::~Console() { erase_line(); }

void Console::note(std::string_view message) {
  std::string line = program_ + ": " + std::string(message);
  // A file name must not break the line, or command the terminal.
  std::replace_if(line.begin(), line.end(), [](unsigned char c) { return c < ' '; }, '?');
  const std::lock_guard lock(mutex_);
  erase_line();
  std::fputs((line + "\n").c_str(), stderr);
}

void Console::progress(const std::function<std::string()>& describe) {
  if (!is_terminal_) return;
  const std::lock_guard lock(mutex_);
  if (Clock::now() < next_update_) return;
  next_update_ = Clock::now() + 200ms;
  std::fputs(("\r" + program_ + ": " + describe() + "\033[K").c_str(), stderr);
  line_shown_ = true;
}

void Console::end_progress() {
  const std::lock_guard lock(mutex_);
  next_update_ = Clock::now() + 1s;
  erase_line();
}

void Console::erase_line() {
  if (line_shown_) std::fputs("\r\033[K", stderr);
  line_shown_ = false;
}

}  // namespace wordlaws
