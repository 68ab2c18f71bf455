// Many runs that differ in their seed.
#include <fmt/format.h>

#include <atomic>
#include <filesystem>
#include <set>
#include <thread>

#include "core/context.h"
#include "core/memory.h"
#include "core/parallel.h"
#include "core/parse.h"
#include "io/lines.h"
#include "runs/advice.h"
#include "runs/device.h"
#include "runs/stored_agents.h"
#include "runs/train.h"

namespace wordlaws {
namespace {

constexpr std::uint64_t kMostSeeds = 100'000;

struct SeedRun {
  enum State { kUnfinished, kFinished, kFailed };
  std::uint64_t seed;
  std::string folder;
  State state = kUnfinished;
};

// Returns those of any run in the folder, so that the options of the game need not be repeated.
std::optional<Settings> settings_of_earlier_runs(const std::string& out) {
  if (!std::filesystem::is_directory(out)) return std::nullopt;
  std::set<std::string> files;
  std::error_code ignored;  // The run's own attempt reports it.
  for (const auto& entry : std::filesystem::directory_iterator(out)) {
    const std::string file = RunFiles{entry.path()}.settings();
    if (entry.path().filename().string().starts_with("seed-") && std::filesystem::exists(file, ignored))
      files.insert(file);
  }
  if (files.empty()) return std::nullopt;
  return settings_from(*files.begin(), read_file(*files.begin()));
}

// Leaves the run unfinished if another process has it. Without `options` it only finds out whether it is finished.
void attempt(SeedRun& run, Settings settings, const RunOptions* options) {
  throw_if_cancelled();
  settings.seed = run.seed;
  const std::string label = fmt::format("seed {}: ", run.seed);
  try {
    RunDirectory directory(run.folder, /*resume=*/true);
    const Space space = space_of_run(settings);
    directory.check_same_run(settings, space);
    if (!directory.has_finished(settings)) {
      if (options == nullptr) return;
      run_training(*open_device(settings), settings, space, {&directory, options->checkpoint_seconds, label});
    }
    run.state = SeedRun::kFinished;
  } catch (const RunIsTaken&) {
    return;
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    note(label + error.what());
    run.state = SeedRun::kFailed;
  }
}

// Runs side by side have one thread each, which is faster than each in turn on all threads, unless that would leave
// most of the processor idle.
std::size_t runs_at_once(std::size_t waiting, std::size_t fitting, Device device) {
  constexpr std::size_t kMostOnGpu = 8;
  const std::size_t most = std::min({waiting, fitting, thread_count()});
  if (device == Device::kCuda) return std::min(most, kMostOnGpu);
  return 4 * most >= thread_count() ? most : 1;
}

// A fifth is left for the rest of the machine. Beside its networks, a run has its meanings and their language table.
std::size_t runs_that_fit(const nn::Backend& device, const Settings& settings, const Space& space) {
  const double networks = check_fits(device, settings, space);
  const double tables = space.size() * (500.0 + 8 * settings.max_length + 24 * space.width);
  const double most = std::min(device.available_bytes() / networks,
                               available_memory() / (tables + (settings.device == Device::kCpu ? networks : 0)));
  return static_cast<std::size_t>(std::clamp(0.8 * most, 1.0, 1024.0));
}

void attempt_all(std::span<SeedRun> runs, const Settings& settings, std::size_t fitting, const RunOptions* options) {
  while (!runs.empty()) {
    const std::size_t at_once = runs_at_once(runs.size(), fitting, settings.device);
    const std::size_t count = runs.size() - runs.size() % at_once;
    std::atomic<std::size_t> next = 0;
    parallel_for(at_once, [&](std::size_t /*worker*/) {
      for (std::size_t i = next++; i < count; i = next++) attempt(runs[i], settings, options);
    });
    runs = runs.subspan(count);
  }
}

}  // namespace

std::vector<std::uint64_t> parse_seeds(std::string_view text) {
  std::set<std::uint64_t> seeds;
  for (const std::string_view part : split(text, ',')) {
    const auto ends = split(part, '-');
    if (ends.size() > 2 || ends.front().empty() || ends.back().empty())
      throw UsageError(in_quotes(text) + " is not a list of seeds, such as 1-24 or 1,3,7-9");
    const std::uint64_t first = parse_count(ends.front()), last = parse_count(ends.back(), first);
    for (std::uint64_t i = 0; i <= last - first && seeds.size() <= kMostSeeds; ++i) seeds.insert(first + i);
    if (seeds.size() > kMostSeeds) throw UsageError(fmt::format("that is over {} seeds", kMostSeeds));
  }
  return {seeds.begin(), seeds.end()};
}

void train_seeds(const SettingsRequest& request, const RunOptions& options, const std::vector<std::uint64_t>& seeds) {
  if (std::filesystem::exists(RunFiles{options.out}.settings()))
    throw Error(options.out + " holds a single run; choose another --out");
  Settings settings = request.resolve(request.describes_game() ? std::nullopt : settings_of_earlier_runs(options.out));
  settings.seed = seeds.front();
  const Space space = space_of_run(settings);
  const std::size_t fitting = runs_that_fit(*open_device(settings), settings, space);
  advise_on_settings(settings, space);

  std::vector<SeedRun> runs;
  for (const std::uint64_t seed : seeds)
    runs.push_back({seed, std::filesystem::path(options.out) / fmt::format("seed-{}", seed)});
  std::size_t failures = 0;
  // The first round weeds out the finished runs, so that the threads are shared among those that need them.
  for (int round = 0; !runs.empty(); ++round) {
    if (round == 2) note("waiting for another ecgame-train, which is writing " + runs.front().folder);
    if (round >= 2) std::this_thread::sleep_for(std::chrono::milliseconds(std::min(50 * round, 1000)));
    attempt_all(runs, settings, fitting, round > 0 ? &options : nullptr);
    failures += std::erase_if(runs, [](const SeedRun& run) { return run.state == SeedRun::kFailed; });
    std::erase_if(runs, [](const SeedRun& run) { return run.state == SeedRun::kFinished; });
  }
  if (failures > 0) throw Error(fmt::format("{} of the {} runs in {} failed", failures, seeds.size(), options.out));
}

}  // namespace wordlaws
