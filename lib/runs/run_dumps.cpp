#include "runs/run_dumps.h"

#include <fmt/format.h>

#include <filesystem>

#include "core/context.h"
#include "runs/run_files.h"

namespace wordlaws {
namespace {

Dump read_run_dump(const RunFiles& run, const std::string& path, std::uint64_t step, const DumpOptions& options) {
  if (!std::filesystem::exists(path))
    throw Error(run.folder + " has no " + path.substr(run.folder.size() + 1) +
                "; is it a finished run of ecgame-train?");
  Dump dump = std::move(read_file_dumps(path, options).back());
  dump.number = step;
  if (!std::filesystem::exists(run.settings())) return dump;
  const Settings settings = run.read_settings();
  dump.language.alphabet = settings.alphabet;
  dump.language.max_length = settings.max_length;
  if (step == 0) dump.number = settings.steps;
  return dump;
}

}  // namespace

std::vector<Dump> read_every_dump(const std::string& path, const DumpOptions& options) {
  if (!std::filesystem::is_directory(path)) return read_file_dumps(path, options);
  const RunFiles run{path};
  std::vector<Dump> dumps;
  for (const std::uint64_t step : run.dumped_steps())
    dumps.push_back(read_run_dump(run, run.language_at(step), step, options));
  const bool is_unfinished = std::filesystem::exists(run.settings()) && !std::filesystem::exists(run.language());
  if (is_unfinished) note(path + " is unfinished, and has no last language yet");
  if (!is_unfinished && (dumps.empty() || std::filesystem::exists(run.language())))
    dumps.push_back(read_run_dump(run, run.language(), 0, options));
  if (dumps.size() > 1 && dumps.back().number == dumps[dumps.size() - 2].number) dumps.pop_back();
  return dumps;
}

Dump read_dump(const std::string& path, const DumpOptions& options) {
  if (std::filesystem::is_directory(path)) {
    const RunFiles run{path};
    return read_run_dump(run, options.dump > 0 ? run.language_at(options.dump) : run.language(), options.dump, options);
  }
  std::vector<Dump> dumps = read_file_dumps(path, options);
  if (options.dump > dumps.size())
    throw Error(fmt::format("{}: --dump {} is past its last, number {}", path, options.dump, dumps.size()));
  if (options.dump == 0 && dumps.size() > 1)
    note(fmt::format("{}: took the last of {} dumps (see --dump)", path, dumps.size()));
  return std::move(dumps[options.dump > 0 ? options.dump - 1 : dumps.size() - 1]);
}

}  // namespace wordlaws
