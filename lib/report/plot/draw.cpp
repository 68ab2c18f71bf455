#include "report/plot/draw.h"

#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <filesystem>

#include "core/error.h"
#include "core/parse.h"
#include "io/output.h"

namespace wordlaws {
namespace {

std::string find_gnuplot() {
  const char* const folders = std::getenv("PATH");
  for (const std::string_view folder : split(folders != nullptr ? folders : "/usr/bin", ':')) {
    std::string program = std::string(folder) + "/gnuplot";
    if (access(program.c_str(), X_OK) == 0) return program;
  }
  throw Error("figures need gnuplot, which is not on the PATH; install it (Debian: gnuplot-nox)");
}

// Unlike a pipe, it cannot fill up while nobody reads.
class MemoryFile {
 public:
  MemoryFile() : descriptor_(memfd_create("gnuplot", MFD_CLOEXEC)) {
    if (descriptor_ < 0) throw system_failure("cannot run gnuplot");
  }
  MemoryFile(const MemoryFile&) = delete;
  ~MemoryFile() { close(descriptor_); }

  int descriptor() const { return descriptor_; }
  std::string contents() const {
    std::string bytes(static_cast<std::size_t>(lseek(descriptor_, 0, SEEK_END)), '\0');
    if (pread(descriptor_, bytes.data(), bytes.size(), 0) < 0) throw system_failure("cannot read from gnuplot");
    return bytes;
  }

 private:
  int descriptor_;
};

// A script has no medium.
std::optional<Medium> medium_of(const std::string& target) {
  if (target == "-") return Medium::kTerminal;
  const std::string extension = ascii_lower(std::filesystem::path(target).extension().string());
  if (extension == ".svg") return Medium::kSvg;
  if (extension == ".png") return Medium::kPng;
  if (extension == ".pdf") return Medium::kPdf;
  if (extension == ".gp") return std::nullopt;
  throw UsageError("--plot: " + in_quotes(target) + " must end in .svg, .png, .pdf or .gp, or be - for the terminal");
}

}  // namespace

void check_plot_target(const std::string& target, bool folder_may_be_made) {
  if (target.empty()) return;
  if (medium_of(target) != Medium::kTerminal && !folder_may_be_made) check_writable(target);
  if (medium_of(target)) find_gnuplot();
}

std::string render(const Figure& figure, Medium medium) {
  const std::array<MemoryFile, 3> streams;  // They are its standard input, output and error.
  write_all(streams[0].descriptor(), gnuplot_script(figure, medium), "gnuplot's script");
  lseek(streams[0].descriptor(), 0, SEEK_SET);
  std::string program = find_gnuplot(), no_start_up_file = "--default-settings";
  const std::array<char*, 3> arguments{program.data(), no_start_up_file.data(), nullptr};
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int i = 0; i < 3; ++i) posix_spawn_file_actions_adddup2(&actions, streams.at(i).descriptor(), i);
  pid_t child = 0;
  errno = posix_spawn(&child, program.c_str(), &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  int status = 0;
  if (errno != 0 || waitpid(child, &status, 0) < 0) throw system_failure("cannot run gnuplot");
  if (status != 0) throw Error("gnuplot failed: " + std::string(split(trimmed(streams[2].contents()), '\n').back()));
  return streams[1].contents();
}

std::string render_for(const Figure& figure, const std::string& target) {
  if (const std::optional<Medium> medium = medium_of(target)) return render(figure, *medium);
  return "# To draw this figure, run: gnuplot FILE.gp >FILE.pdf\n" + gnuplot_script(figure, Medium::kPdf);
}

}  // namespace wordlaws
