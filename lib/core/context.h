// What a caller lends to the library: threads, a listener for notes and progress, and a way to cancel the work.
//
// A context holds for all that a thread calls while its Scope lives, and for the tasks that those calls start. So two
// callers, each with a context of its own, can work at once. With no context, work is serial and silent.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace wordlaws {

// Its functions may be called from several threads at once.
class Listener {
 public:
  virtual ~Listener() = default;
  virtual void note(std::string_view message) = 0;
  virtual void progress(const std::function<std::string()>& describe) = 0;
  virtual void end_progress() = 0;
  // It is told of each input before that is read, perhaps more than once, and may throw to prevent it.
  virtual void will_read(const std::string& /*path*/) {}
};

class Pool;

class Context {
 public:
  // It begins with a thread for each core that this process may use. The listener may be null.
  explicit Context(Listener* listener = nullptr);
  Context(const Context&) = delete;
  ~Context();

  // Only one thread at a time may have a scope of one context.
  class Scope {
   public:
    explicit Scope(Context& context);
    Scope(const Scope&) = delete;
    ~Scope();

   private:
    Context* outer_;
  };
  // Returns the context of the calling thread, or null.
  static Context* current();

  // It must not be called while work is under way.
  void set_threads(std::size_t threads);
  Pool& pool() const { return *pool_; }
  Listener* listener() const { return listener_; }

  // Any thread or signal handler may call it. The work then throws Cancelled at its next block or task.
  void set_cancelled(bool cancelled) noexcept { cancelled_ = cancelled; }
  bool is_cancelled() const { return cancelled_; }

 private:
  Listener* listener_;
  std::unique_ptr<Pool> pool_;
  std::atomic<bool> cancelled_ = false;
};

// Makes a remark that the user should see, such as which format was taken or why a statistic is missing.
void note(std::string_view message);

// It is cheap enough to call for every block of work, since `describe` runs only when its text is to be shown.
void progress(const std::function<std::string()>& describe);
void end_progress();

void will_read(const std::string& path);

// It is no Error, so that code which goes on past a bad input does not go on past this.
struct Cancelled {};

bool is_cancelled();
// Throws Cancelled, unless the work is Uninterrupted.
void throw_if_cancelled();

// While it lives, this thread's loops are not cancelled. It is for work that asks is_cancelled where it can stop
// safely.
class Uninterrupted {
 public:
  Uninterrupted();
  Uninterrupted(const Uninterrupted&) = delete;
  ~Uninterrupted();

  static bool is_in_force();

 private:
  bool was_in_force_;
};

}  // namespace wordlaws
