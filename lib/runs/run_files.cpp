#include "runs/run_files.h"

#include <fmt/format.h>

#include <filesystem>

#include "core/parse.h"
#include "io/folders.h"
#include "io/lines.h"
#include "runs/config.h"

namespace wordlaws {

Settings RunFiles::read_settings() const { return settings_from(settings(), read_file(settings())); }

std::vector<std::uint64_t> RunFiles::dumped_steps() const {
  std::vector<std::uint64_t> steps;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    const std::string stem = entry.path().stem();
    const auto step = stem.starts_with("language-") ? to_real(stem.substr(9)) : std::nullopt;
    if (step && *step >= 0 && entry.path().extension() == ".tsv") steps.push_back(static_cast<std::uint64_t>(*step));
  }
  std::sort(steps.begin(), steps.end());
  return steps;
}

std::vector<Json> RunFiles::read_log() const {
  std::vector<Json> entries;
  if (!std::filesystem::exists(log())) return entries;
  const std::string text = read_file(log());
  const auto lines = split(text, '\n');
  for (std::size_t i = 0; i + 1 < lines.size(); ++i) {
    try {
      entries.push_back(Json::parse(lines[i]));
      entries.back()["step"].count();
    } catch (const Error& error) {
      throw Error(fmt::format("{}:{}: {}; remove the line", log(), i + 1, error.what()));
    }
  }
  return entries;
}

std::vector<std::string> with_runs_below(const std::vector<std::string>& paths) {
  namespace fs = std::filesystem;
  const auto is_run = [](const std::string& folder) { return fs::exists(RunFiles{folder}.settings()); };
  std::vector<std::string> found;
  for (const std::string& path : paths) {
    const std::size_t first = found.size();
    if (fs::is_directory(path) && !is_run(path)) {
      const auto visit = [&](const fs::directory_entry& entry) {
        if (entry.is_directory() && is_run(entry.path())) found.push_back(entry.path());
        return true;
      };
      walk_folder(path, visit, [](const fs::path& /*link*/) { return true; });
    }
    if (found.size() == first) found.push_back(path);
    std::sort(found.begin() + first, found.end());
  }
  return found;
}

}  // namespace wordlaws
