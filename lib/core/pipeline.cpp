#include "core/pipeline.h"

#include <condition_variable>
#include <exception>
#include <mutex>

#include "core/context.h"
#include "core/parallel.h"

namespace wordlaws {
namespace {

// The ordered stages saturate before this many threads do, and each thread costs a slot's memory.
std::size_t pipeline_threads() { return std::min<std::size_t>(thread_count(), 16); }

// Every thread takes whichever stage is free, so none waits while there is work.
class Pipeline {
 public:
  Pipeline(const std::function<bool(std::size_t)>& produce, const std::function<void(std::size_t)>& work,
           const std::function<void(std::size_t)>& commit)
      : produce_(produce), work_(work), commit_(commit) {}

  void run() {
    parallel_for(pipeline_threads(), [this](std::size_t task) { serve(task == 0); });
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  struct State {
    bool ready = false;
    std::exception_ptr failure;
  };
  using Lock = std::unique_lock<std::mutex>;

  // One thread commits when it can and the others only when idle, so that the committed state stays in one cache.
  void serve(bool commits_first) {
    Lock lock(mutex_);
    while (!failure_ && !(exhausted_ && committed_ == produced_)) {
      const bool can_commit = !committing_ && states_[committed_ % states_.size()].ready;
      const bool can_produce = !producing_ && !exhausted_ && produced_ < committed_ + states_.size();
      if (can_commit && (commits_first || !can_produce)) {
        commit_next(lock);
      } else if (can_produce) {
        produce_next(lock);
      } else {
        changed_.wait(lock);
      }
    }
  }

  void produce_next(Lock& lock) {
    const std::size_t slot = produced_ % states_.size();
    State& state = states_[slot];
    bool filled = false;
    producing_ = true;
    state.failure = unlocked(lock, [&] {
      throw_if_cancelled();
      filled = produce_(slot);
    });
    producing_ = false;
    exhausted_ = !filled;
    changed_.notify_all();
    if (!filled && !state.failure) return;
    ++produced_;
    if (filled) state.failure = unlocked(lock, [&] { work_(slot); });
    state.ready = true;
    changed_.notify_all();
  }

  void commit_next(Lock& lock) {
    const std::size_t slot = committed_ % states_.size();
    State& state = states_[slot];
    committing_ = true;
    failure_ = state.failure ? state.failure : unlocked(lock, [&] { commit_(slot); });
    committing_ = false;
    state = {};
    ++committed_;
    changed_.notify_all();
  }

  template <class Stage>
  static std::exception_ptr unlocked(Lock& lock, const Stage& stage) {
    std::exception_ptr failure;
    lock.unlock();
    try {
      stage();
    } catch (...) {
      failure = std::current_exception();
    }
    lock.lock();
    return failure;
  }

  const std::function<bool(std::size_t)>& produce_;
  const std::function<void(std::size_t)>&work_, &commit_;
  std::vector<State> states_ = std::vector<State>(detail::pipeline_slots());
  std::size_t produced_ = 0, committed_ = 0;
  bool producing_ = false, committing_ = false, exhausted_ = false;
  std::exception_ptr failure_;
  std::mutex mutex_;
  std::condition_variable changed_;
};

}  // namespace

std::size_t detail::pipeline_slots() { return pipeline_threads() == 1 ? 1 : pipeline_threads() + 3; }

void detail::run_pipeline(const std::function<bool(std::size_t)>& produce, const std::function<void(std::size_t)>& work,
                          const std::function<void(std::size_t)>& commit) {
  Pipeline(produce, work, commit).run();
}

}  // namespace wordlaws
