// The directory of --out. It is locked while a run writes it, and nothing in it changes until the run is accepted.
#pragma once

#include "game/checkpoint.h"
#include "language/language.h"
#include "language/run_files.h"

namespace wordlaws {

class RunDirectory {
 public:
  // Throws if another process has it, or if it holds a run and `resume` is not set.
  RunDirectory(const std::string& folder, bool resume);
  RunDirectory(const RunDirectory&) = delete;
  ~RunDirectory();

  // Of the run that it holds, if it does.
  const std::optional<Settings>& stored_settings() const { return stored_; }
  const std::optional<Checkpoint>& checkpoint() const { return checkpoint_; }
  // Throws if these settings and meanings are not those of that run.
  void check_same_run(const Settings& settings, const Space& space) const;

  // Writes the settings, and drops from the log what an unbroken run would not have there. Returns the rest.
  std::vector<Json> begin(const Settings& settings);
  void append_to_log(const Json& entry) const;
  void save(const Model& model) const;
  void write_language(const Language& language, std::optional<std::uint64_t> step) const;

 private:
  void claim();
  void refuse_other_run() const;

  RunFiles files_;
  int lock_ = -1, log_ = -1;
  std::optional<Settings> stored_;
  std::optional<Checkpoint> checkpoint_;
};

}  // namespace wordlaws
