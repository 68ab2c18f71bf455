#include "runs/run_groups.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <filesystem>
#include <set>

#include "core/context.h"
#include "runs/checkpoint.h"
#include "runs/run_dumps.h"
#include "runs/run_files.h"

namespace wordlaws {
namespace {

// The split is left out, since the seed may have chosen it.
std::uint32_t digest_of(const Space& space) {
  const std::string text = fmt::format("{};{};{}", space.values, space.frequencies, space.labels);
  return XXH32(text.data(), text.size(), 0);
}

// Replicates may differ in their seed, and in how they were run and reported, but not in how long they trained.
std::map<std::string, std::string> shared_settings(const Settings& settings, const RunFiles& run) {
  std::map<std::string, std::string> shared;
  for (const SettingField& field : setting_fields()) {
    if (field.role == SettingField::kGame || field.name == "steps") shared[field.name] = field.print(settings);
  }
  // A file of meanings may have changed between runs, or another of the same name been used.
  if (settings.space.starts_with("file:") && std::filesystem::exists(run.checkpoint()))
    shared["space"] += fmt::format(" ({:08x})", digest_of(Checkpoint(run.checkpoint()).space()));
  return shared;
}

// Returns how much a logged value changed from the last report of the first half of training to the end.
std::optional<double> late_change(const std::vector<Json>& log, std::string_view key) {
  const auto is_early = [&](const Json& entry) { return 2 * entry["step"].count() <= log.back()["step"].count(); };
  const auto middle = std::find_if(log.rbegin(), log.rend(), is_early);
  if (middle == log.rend() || middle->find(key) == nullptr) return std::nullopt;
  return log.back()[key].real() - (*middle)[key].real();
}

void add_results(RunGroup& group, std::uint64_t seed, const ScoredLanguage& scored, const std::vector<Json>& log,
                 double min_accuracy) {
  const bool has_learnt = log.back()["train_accuracy"].real() >= min_accuracy;
  ++group.runs;
  group.learnt += has_learnt ? 1 : 0;
  if (const Json* const beta = log.back().find("beta")) group.statistics["beta"].add(seed, beta->real());
  for (const auto& [key, kind] : language_statistics()) {
    const Json value = scored.summary.get(key);
    if (value.is_null() || (kind != LanguageStatistic::kOfAnyRun && !has_learnt)) continue;
    if (kind == LanguageStatistic::kPValue) {
      group.p_values[std::string(key)].push_back(value.real());
    } else {
      group.statistics[std::string(key)].add(seed, value.real());
    }
  }
  for (const std::string key : {"train_log_prior", "test_log_prior"}) {
    if (const auto change = late_change(log, key)) group.statistics[key + "_change"].add(seed, *change);
  }
  const Abbreviation& ranked = scored.of_all;
  for (std::size_t i = 0; i < ranked.lengths.size() && ranked.weights.front() > ranked.weights.back(); ++i) {
    group.lengths[static_cast<double>(i + 1)].values.push_back(ranked.lengths[i]);
    if (!ranked.optimal.empty()) group.optimal_lengths[static_cast<double>(i + 1)].values.push_back(ranked.optimal[i]);
  }
  Spread accuracies;
  for (const Json& entry : log) accuracies.values.push_back(entry["train_accuracy"].real());
  group.statistics["accuracy_along_curve"].add(seed, accuracies.mean());
  for (const Json& entry : log) {
    for (const auto& [key, value] : entry.object())
      group.curves[key][entry["step"].real()].values.push_back(value.real());
  }
}

}  // namespace

std::string RunGroups::label(const RunGroup& group, std::string_view except) const {
  std::string text;
  for (const auto& [name, value] : group.settings) {
    if (name != except && varies(name)) text += fmt::format("{}{}={}", text.empty() ? "" : " ", name, value);
  }
  return text.empty() && except != "space" ? "space=" + group.settings.at("space") : text;
}

RunGroups gather_runs(const std::vector<std::string>& folders, const ScoreOptions& options,
                      const RunThresholds& thresholds) {
  const std::optional<double> min_beta = thresholds.min_beta;
  RunGroups all{{}, thresholds.min_accuracy};
  std::map<std::map<std::string, std::string>, std::size_t> places;
  std::set<std::pair<std::size_t, std::uint64_t>> seeds;  // They are paired with their groups' places.
  bool has_beta = false;
  for (const std::string& folder : folders) {
    const RunFiles run{folder};
    if (!std::filesystem::exists(run.settings()))
      throw Error(folder + " is not a run directory of ecgame-train; for a row for each file, use --each");
    const Settings settings = run.read_settings();
    const auto [place, is_new] = places.try_emplace(shared_settings(settings, run), all.groups.size());
    if (is_new) all.groups.push_back({place->first});
    RunGroup& group = all.groups[place->second];
    for (const auto& [name, value] : group.settings) {
      if (value != all.groups[0].settings.at(name)) all.varied.insert(name);
    }
    if (!seeds.emplace(place->second, settings.seed).second)
      throw Error(folder + " has the settings and seed of another run, and would count twice; leave one out");

    const std::vector<Json> log = run.read_log();
    if (!std::filesystem::exists(run.language()) || log.empty()) {
      ++group.unfinished;
      continue;
    }
    const Json* const beta = log.back().find("beta");
    has_beta = has_beta || beta != nullptr;
    if (min_beta && beta != nullptr && beta->real() < *min_beta) {
      ++group.low_beta;
    } else {
      add_results(group, settings.seed, ScoredLanguage(read_dump(folder, options.dump), options), log,
                  thresholds.min_accuracy);
    }
  }
  if (min_beta && !has_beta) throw UsageError("--min-beta has no effect on runs without --objective vae");
  for (const RunGroup& group : all.groups) {
    if (group.low_beta + group.unfinished == 0) continue;
    note(fmt::format("{}: left out {} runs under --min-beta and {} unfinished, and kept {}", all.label(group),
                     group.low_beta, group.unfinished, group.runs));
  }
  std::size_t runs = 0, learnt = 0;
  for (const RunGroup& group : all.groups) {
    runs += group.runs;
    learnt += group.learnt;
  }
  if (learnt < runs) {
    note(fmt::format("compositionality and abbreviation are of the {} of {} runs that reach --min-accuracy {}", learnt,
                     runs, thresholds.min_accuracy));
  }
  return all;
}

}  // namespace wordlaws
