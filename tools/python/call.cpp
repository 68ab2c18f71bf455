#include "call.h"

#include <pybind11/pybind11.h>

#include <filesystem>
#include <future>
#include <mutex>

#include "cli/outputs.h"
#include "core/context.h"

namespace wordlaws {
namespace {

class Collector final : public Listener {
 public:
  Collector(std::vector<std::string>& notes, const std::vector<std::string>& outputs)
      : notes_(notes), outputs_(outputs) {}

  void note(std::string_view message) override {
    const std::lock_guard lock(mutex_);
    notes_.emplace_back(message);
  }
  void progress(const std::function<std::string()>& /*describe*/) override {}
  void end_progress() override {}
  void will_read(const std::string& path) override {
    std::error_code missing;
    for (const std::string& output : outputs_) {
      if (std::filesystem::equivalent(path, output, missing))
        throw OutputIsInput(path + " is both an input and an output");
    }
  }

 private:
  std::mutex mutex_;
  std::vector<std::string>& notes_;
  const std::vector<std::string>& outputs_;
};

}  // namespace

void call_library(const std::function<void()>& work, std::vector<std::string>& notes,
                  const std::vector<std::string>& outputs) {
  constexpr std::chrono::milliseconds kBetweenChecks(20);
  Collector collector(notes, outputs);
  Context context(&collector);
  std::future<void> result = std::async(std::launch::async, [&] {
    const Context::Scope scope(context);
    work();
  });
  const auto is_done = [&] {
    const pybind11::gil_scoped_release unlocked;
    return result.wait_for(kBetweenChecks) == std::future_status::ready;
  };
  while (!is_done()) {
    if (PyErr_CheckSignals() == 0) continue;
    context.set_cancelled(true);
    while (!is_done()) continue;
    throw pybind11::error_already_set();
  }
  result.get();
}

}  // namespace wordlaws
