#include "report/run_groups.h"

#include <fmt/core.h>

#include <cmath>
#include <filesystem>
#include <map>
#include <memory>
#include <numeric>
#include <set>

#include "core/notify.h"
#include "language/run_files.h"
#include "laws/spread.h"

namespace wordlaws {
namespace {

struct RunGroup {
  std::map<std::string, std::string> settings;
  std::set<std::string> seeds{};
  std::size_t runs = 0, low_beta = 0, unfinished = 0;
  std::map<std::string, Spread> figures{};
  std::map<std::string, std::map<double, Spread>> curves{};  // by key and step
};

class RunGroups {
 public:
  void add(const std::string& folder, const ScoreOptions& options, std::optional<double> min_beta) {
    const RunFiles run{folder};
    if (!std::filesystem::exists(run.settings()))
      throw Error(folder + " is not a run directory of ecgame-train; for a row for each file, use --each");
    std::map<std::string, std::string> settings;
    for (const auto& [name, value] : run.read_settings()) settings[name] = value.string();
    const std::string seed = settings["seed"];
    for (const char* name : {"seed", "report-every", "dump-every", "precision", "device"}) settings.erase(name);
    auto group =
        std::find_if(groups_.begin(), groups_.end(), [&](const RunGroup& other) { return other.settings == settings; });
    if (group == groups_.end()) group = groups_.insert(group, {settings});
    if (!group->seeds.insert(seed).second)
      throw Error(folder + " has the settings and seed of another run, and would count twice; leave one out");

    const std::vector<Json> log = run.read_log();
    if (!std::filesystem::exists(run.language()) || log.empty()) return void(++group->unfinished);
    const Json* const beta = log.back().find("beta");
    has_beta_ = has_beta_ || beta != nullptr;
    if (min_beta && beta != nullptr && beta->real() < *min_beta) return void(++group->low_beta);
    ++group->runs;
    if (beta != nullptr) group->figures["beta"].values.push_back(beta->real());
    const Summary summary = ScoredLanguage(read_dump(folder, options.dump), options).summary;
    for (const std::string& key : language_figures()) {
      if (const Json value = summary.get(key); !value.is_null()) group->figures[key].values.push_back(value.real());
    }
    for (const Json& entry : log) {
      for (const auto& [key, value] : entry.object())
        group->curves[key][entry["step"].real()].values.push_back(value.real());
    }
  }

  bool has_beta() const { return has_beta_; }

  void tell_omissions() const {
    for (const RunGroup& group : groups_) {
      if (group.low_beta + group.unfinished == 0) continue;
      note(fmt::format("{}: left out {} runs under --min-beta and {} unfinished, and kept {}", label(group),
                       group.low_beta, group.unfinished, group.runs));
    }
  }

  Summary summary() const {
    Json::Array groups;
    for (const RunGroup& group : groups_) {
      Json::Object figures;
      for (const auto& [key, spread] : group.figures) {
        figures.emplace_back(key, Json::Object{{"mean", spread.mean()},
                                               {"standard_error", spread.standard_error()},
                                               {"count", spread.values.size()}});
      }
      groups.emplace_back(Json::Object{{"group", label(group)},
                                       {"runs", group.runs},
                                       {"left_out", group.low_beta},
                                       {"unfinished", group.unfinished},
                                       {"figures", figures},
                                       {"settings", Json::Object(group.settings.begin(), group.settings.end())}});
    }
    Summary result;
    result.set("groups", groups);
    return result;
  }

  Table table() const {
    std::vector<Summary> rows;
    for (const RunGroup& group : groups_) {
      for (const auto& [key, spread] : group.figures) {
        Summary& row = rows.emplace_back();
        row.set("figure", key);
        row.set("mean", spread.mean());
        row.set("standard_error", spread.standard_error());
        row.set("count", spread.values.size());
        row.set("group", label(group));
      }
    }
    return summary_table(rows, {}, {"figure", "mean", "standard_error", "count", "group"});
  }

  // Where the branching varies, it has the colours and the other settings the panels, as in Kato's figures.
  Figure figure() const {
    const bool by_branching = varies("branching");
    Figure figure;
    for (const auto& [key, name] : {std::pair<std::string, std::string>{"test_accuracy", "test accuracy"},
                                    {"weighted_accuracy", "weighted accuracy"},
                                    {"weighted_length", "weighted length"},
                                    {"train_log_prior", "log P(m), training"},
                                    {"test_log_prior", "log P(m), test"}}) {
      std::map<std::string, Panel> panels;
      for (const RunGroup& group : groups_) {
        if (!group.curves.contains(key)) continue;
        const std::string title = by_branching ? label(group, "branching") : "",
                          line = by_branching ? group.settings.at("branching") : label(group);
        const std::size_t colour = !by_branching       ? static_cast<std::size_t>(&group - groups_.data())
                                   : line == "learned" ? 1
                                   : line == "left"    ? 2
                                                       : 0;
        add_curve(panels.try_emplace(title, Panel{title, {"step"}, {name}, Panel::kTopLeft}).first->second,
                  group.curves.at(key), line, colour);
      }
      for (auto& entry : panels) figure.panels.push_back(std::move(entry.second));
    }
    if (figure.panels.empty()) throw Error("no run is left to draw");
    return figure;
  }

 private:
  bool varies(const std::string& name) const {
    const auto value = [&](const RunGroup& group) {
      return group.settings.contains(name) ? group.settings.at(name) : "";
    };
    return std::any_of(groups_.begin(), groups_.end(),
                       [&](const RunGroup& group) { return value(group) != value(groups_[0]); });
  }

  // The settings that tell it from the others, or else its space.
  std::string label(const RunGroup& group, std::string_view except = "") const {
    std::string text;
    for (const auto& [name, value] : group.settings) {
      if (name != except && varies(name)) text += fmt::format("{}{}={}", text.empty() ? "" : " ", name, value);
    }
    return text.empty() && group.settings.contains("space") ? "space=" + group.settings.at("space") : text;
  }

  static void add_curve(Panel& panel, const std::map<double, Spread>& curve, const std::string& name,
                        std::size_t colour) {
    Series line(curve.size() > 1 ? Series::kLine : Series::kPoints, name, colour), band(Series::kBand, "", colour);
    for (const auto& [step, spread] : curve) {
      line.add(step, spread.mean());
      if (const auto error = spread.standard_error()) band.add(step, spread.mean() - *error, spread.mean() + *error);
    }
    panel.series.insert(panel.series.begin(), std::move(band));
    panel.series.push_back(std::move(line));
  }

  std::vector<RunGroup> groups_;
  bool has_beta_ = false;
};

}  // namespace

Report run_groups_report(const std::vector<std::string>& folders, const ScoreOptions& options,
                         std::optional<double> min_beta) {
  const auto groups = std::make_shared<RunGroups>();
  for (const std::string& folder : folders) groups->add(folder, options, min_beta);
  if (min_beta && !groups->has_beta()) throw UsageError("--min-beta has no effect on runs without --objective vae");
  groups->tell_omissions();
  return {[groups] { return groups->table(); }, [groups] { return groups->summary(); },
          [groups] { return groups->figure(); }};
}

}  // namespace wordlaws
