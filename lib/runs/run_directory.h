// The directory of --out. It is locked while a run writes it, and nothing in it changes until the run is accepted.
#pragma once

#include "core/error.h"
#include "language/language.h"
#include "runs/checkpoint.h"
#include "runs/run_files.h"

namespace wordlaws {

struct RunIsTaken : Error {
  explicit RunIsTaken(const std::string& folder) : Error(folder + " is being written by another ecgame-train") {}
};

// Returns whether the last report has the accuracy at which the run is to stop.
bool has_reached_goal(const Settings& settings, const std::vector<Json>& log);

class RunDirectory {
 public:
  // Throws RunIsTaken if another process has it, and Error if it holds a run and `resume` is not set.
  RunDirectory(const std::string& folder, bool resume);
  RunDirectory(const RunDirectory&) = delete;

  // Returns those of the run that it holds, if it holds one.
  const std::optional<Settings>& stored_settings() const { return stored_; }
  const std::optional<Checkpoint>& checkpoint() const { return checkpoint_; }
  // Throws if these settings and meanings are not those of that run.
  void check_same_run(const Settings& settings, const Space& space) const;
  bool has_finished(const Settings& settings) const;

  // Writes the settings, and drops from the log what an unbroken run would not have there. Returns the rest.
  std::vector<Json> begin(const Settings& settings);
  void append_to_log(const Json& entry) const;
  void save(const Model& model) const;
  void write_language(const Language& language, std::optional<std::uint64_t> step) const;

 private:
  struct Descriptor {
    Descriptor() = default;
    Descriptor(const Descriptor&) = delete;
    ~Descriptor();
    int number = -1;
  };
  void claim();
  bool holds_run() const;

  RunFiles files_;
  Descriptor lock_, log_;
  std::optional<Settings> stored_;
  std::optional<Checkpoint> checkpoint_;
};

}  // namespace wordlaws
