#include "runs/run_directory.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <filesystem>

#include "io/lines.h"
#include "io/output.h"
#include "runs/config.h"

namespace wordlaws {

namespace fs = std::filesystem;

bool has_reached_goal(const Settings& settings, const std::vector<Json>& log) {
  return settings.stop_at && !log.empty() && log.back()["train_accuracy"].real() >= *settings.stop_at;
}

RunDirectory::RunDirectory(const std::string& folder, bool resume) : files_{folder} {
  if (!fs::exists(folder)) return;
  if (!fs::is_directory(folder)) throw Error(folder + " is not a directory");
  if (!resume && holds_run())
    throw Error(folder + " holds a run already; continue it with --resume, or choose another --out");
  if (!holds_run()) return;
  claim();
  if (fs::exists(files_.checkpoint())) {
    stored_ = checkpoint_.emplace(files_.checkpoint()).settings();
  } else if (fs::exists(files_.language()) || !fs::exists(files_.settings())) {
    throw Error(folder + " holds a run with no checkpoint; choose another --out");
  }
  // The file has the steps last asked for, which a run that was killed early may not have put in a checkpoint.
  if (!fs::exists(files_.settings())) return;
  const Settings written = files_.read_settings();
  if (!stored_) stored_ = written;
  for (const SettingField& field : setting_fields()) {
    if (field.role == SettingField::kProgress) field.parse(*stored_, field.print(written));
  }
}

RunDirectory::Descriptor::~Descriptor() { close(number); }

bool RunDirectory::holds_run() const {
  const std::array paths{files_.settings(), files_.log(), files_.checkpoint(), files_.language()};
  return std::any_of(paths.begin(), paths.end(), [](const std::string& path) { return fs::exists(path); });
}

bool RunDirectory::has_finished(const Settings& settings) const {
  return checkpoint_ && fs::exists(files_.language()) &&
         (checkpoint_->step() == settings.steps || has_reached_goal(settings, files_.read_log()));
}

// The lock is on a file open for writing, as NFS requires, and goes with the process however that ends.
void RunDirectory::claim() {
  lock_.number = open((files_.folder + "/.lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (lock_.number < 0) throw system_failure("cannot write in " + files_.folder);
  if (flock(lock_.number, LOCK_EX | LOCK_NB) == 0) return;
  if (errno == EWOULDBLOCK) throw RunIsTaken(files_.folder);
  throw system_failure("cannot lock " + files_.folder);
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
  if (settings.generations > 1 && settings.steps != stored_->steps)
    refuse("other --steps would change the length of its generations");
  if (!checkpoint_) return;
  if (checkpoint_->space() != space) refuse("the table of meanings has changed");
  if (checkpoint_->step() > settings.steps)
    refuse(fmt::format("it is at step {}, past --steps {}", checkpoint_->step(), settings.steps));
}

std::vector<Json> RunDirectory::begin(const Settings& settings) {
  if (lock_.number < 0) {
    std::error_code failure;
    fs::create_directories(files_.folder, failure);
    if (failure) throw Error(fmt::format("cannot make {}: {}", files_.folder, failure.message()));
    claim();
    if (holds_run()) throw RunIsTaken(files_.folder);  // Another process may have been quicker.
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
  for (const std::uint64_t dumped : files_.dumped_steps()) {
    if (dumped > step) fs::remove(files_.language_at(dumped));
  }
  // This removes what a killed run was writing.
  for (const auto& entry : fs::directory_iterator(files_.folder)) {
    const std::string name = entry.path().filename();
    const std::string stem = name.substr(0, name.find_first_of(".-"));
    if (name.ends_with(".tmp") && (stem == "checkpoint" || stem == "language" || stem == "settings" || stem == "log"))
      fs::remove(entry);
  }
  log_.number = open(files_.log().c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
  if (log_.number < 0) throw system_failure("cannot write " + files_.log());
  return log;
}

void RunDirectory::append_to_log(const Json& entry) const { write_all(log_.number, entry.dump() + "\n", files_.log()); }

void RunDirectory::save(const Model& model) const {
  if (fsync(log_.number) != 0) throw system_failure("cannot write " + files_.log());  // The log must never be behind.
  save_checkpoint(model, files_.checkpoint());
}

void RunDirectory::write_language(const Language& language, std::optional<std::uint64_t> step) const {
  AtomicFile file(step ? files_.language_at(*step) : files_.language());
  write_table(language_table(language), TableFormat::kTsv, [&](std::string_view text) { file.write(text); });
  file.commit();
}

}  // namespace wordlaws
