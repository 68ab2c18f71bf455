#include "game/run_directory.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <filesystem>

#include "game/config.h"
#include "io/lines.h"
#include "io/output.h"

namespace wordlaws {

namespace fs = std::filesystem;

RunDirectory::RunDirectory(const std::string& folder, bool resume) : files_{folder} {
  if (!fs::exists(folder)) return;
  if (!fs::is_directory(folder)) throw Error(folder + " is not a directory");
  if (!resume) refuse_other_run();
  if (!fs::exists(files_.settings()) && !fs::exists(files_.checkpoint())) return;
  claim();
  if (fs::exists(files_.checkpoint())) {
    stored_ = checkpoint_.emplace(files_.checkpoint()).settings();
  } else if (fs::exists(files_.language())) {
    throw Error(folder + " holds a finished run with no checkpoint; choose another --out");
  }
  // The file has the steps last asked for, which a run that was killed early may not have put in a checkpoint.
  if (!fs::exists(files_.settings())) return;
  const Settings written = settings_from(files_.settings(), read_file(files_.settings()));
  if (!stored_) stored_ = written;
  for (const SettingField& field : setting_fields()) {
    if (field.role == SettingField::kProgress) field.parse(*stored_, field.print(written));
  }
}

RunDirectory::~RunDirectory() {
  close(log_);
  close(lock_);
}

void RunDirectory::refuse_other_run() const {
  for (const std::string& path : {files_.settings(), files_.log(), files_.checkpoint(), files_.language()}) {
    if (fs::exists(path))
      throw Error(files_.folder + " holds a run already; continue it with --resume, or choose another --out");
  }
}

// The lock is on a file open for writing, as NFS requires, and goes with the process however that ends.
void RunDirectory::claim() {
  lock_ = open((files_.folder + "/.lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (lock_ < 0) throw system_failure("cannot write in " + files_.folder);
  if (flock(lock_, LOCK_EX | LOCK_NB) == 0) return;
  throw errno == EWOULDBLOCK ? Error(files_.folder + " is being written by another ecgame-train")
                             : system_failure("cannot lock " + files_.folder);
}

void RunDirectory::check_same_run(const Settings& settings, const Space& space) const {
  if (!stored_) return;
  const auto refuse = [&](const std::string& why) {
    throw UsageError(fmt::format("cannot resume {}: {}; choose another --out", files_.folder, why));
  };
  for (const SettingField& field : setting_fields()) {
    if (field.role == SettingField::kProgress || field.print(settings) == field.print(*stored_)) continue;
    refuse(fmt::format("its --{} is {}, not {}", field.name, field.print(*stored_), field.print(settings)));
  }
  if (!checkpoint_) return;
  if (checkpoint_->space() != space) refuse("the table of meanings has changed");
  if (checkpoint_->step() > settings.steps)
    refuse(fmt::format("it is at step {}, past --steps {}", checkpoint_->step(), settings.steps));
}

std::vector<Json> RunDirectory::begin(const Settings& settings) {
  if (lock_ < 0) {
    std::error_code failure;
    fs::create_directories(files_.folder, failure);
    if (failure) throw Error(fmt::format("cannot make {}: {}", files_.folder, failure.message()));
    claim();
    refuse_other_run();  // another process may have been quicker
  }
  std::vector<Json> log = files_.read_log();
  const std::uint64_t step = checkpoint_ ? checkpoint_->step() : 0;
  const bool goes_on = step < settings.steps;
  std::erase_if(log, [&](const Json& entry) {
    const std::uint64_t at = entry["step"].count();
    return !checkpoint_ || at > step || (at == step && goes_on && (at == 0 || at % settings.report_every != 0));
  });
  std::string text;
  for (const Json& entry : log) text += entry.dump() + "\n";
  write_file(files_.settings(), "# ecgame-train --config reads this file.\n" + config_text(settings));
  write_file(files_.log(), text);
  // That table is of a finished run, and this one is not finished any more.
  if (goes_on) fs::remove(files_.language());
  // What a killed run was writing.
  for (const auto& entry : fs::directory_iterator(files_.folder)) {
    const std::string name = entry.path().filename();
    const std::string stem = name.substr(0, name.find_first_of(".-"));
    if (name.ends_with(".tmp") && (stem == "checkpoint" || stem == "language" || stem == "settings" || stem == "log"))
      fs::remove(entry);
  }
  log_ = open(files_.log().c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
  if (log_ < 0) throw system_failure("cannot write " + files_.log());
  return log;
}

void RunDirectory::append_to_log(const Json& entry) const { write_all(log_, entry.dump() + "\n", files_.log()); }

void RunDirectory::save(const Model& model) const {
  if (fsync(log_) != 0) throw system_failure("cannot write " + files_.log());  // the log must never be behind
  save_checkpoint(model, files_.checkpoint());
}

void RunDirectory::write_language(const Language& language, std::optional<std::uint64_t> step) const {
  AtomicFile file(step ? files_.language_at(*step) : files_.language());
  write_table(language_table(language), TableFormat::kTsv, [&](std::string_view text) { file.write(text); });
  file.commit();
}

}  // namespace wordlaws
