#include "report/groups_report.h"

namespace wordlaws {
namespace {

Json::Object count_significant(const std::vector<double>& p_values) {
  const auto under = [&](double level) {
    return static_cast<std::uint64_t>(
        std::count_if(p_values.begin(), p_values.end(), [&](double p) { return p < level; }));
  };
  return {{"count", p_values.size()}, {"under_5_percent", under(0.05)}, {"under_1_percent", under(0.01)}};
}

Json::Object statistics_of(const RunGroup& group) {
  Json::Object statistics;
  for (const auto& [key, replicates] : group.statistics) {
    const Spread& spread = replicates.spread;
    statistics.emplace_back(key, Json::Object{{"mean", spread.mean()},
                                              {"standard_error", spread.standard_error()},
                                              {"count", spread.values.size()}});
  }
  for (const auto& [key, p_values] : group.p_values) statistics.emplace_back(key, count_significant(p_values));
  return statistics;
}

Summary summarise_groups(const RunGroups& all) {
  Json::Array groups;
  for (const RunGroup& group : all.groups) {
    groups.emplace_back(Json::Object{{"group", all.label(group)},
                                     {"runs", group.runs},
                                     {"learnt", group.learnt},
                                     {"left_out", group.low_beta},
                                     {"unfinished", group.unfinished},
                                     {"figures", statistics_of(group)},
                                     {"settings", Json::Object(group.settings.begin(), group.settings.end())}});
  }
  Summary result;
  result.set("groups", groups);
  result.set("min_accuracy", all.min_accuracy);
  return result;
}

Table tabulate_groups(const RunGroups& all) {
  std::vector<Summary> rows;
  for (const RunGroup& group : all.groups) {
    const std::string label = all.label(group);
    for (const auto& [key, values] : statistics_of(group)) {
      Summary& row = rows.emplace_back();
      row.set("figure", key);
      for (const auto& [name, value] : values.object()) row.set(name, value);
      row.set("group", label);
      row.set("runs", group.runs);
      row.set("learnt", group.learnt);
    }
  }
  return summary_table(rows, {"figure", "mean", "standard_error", "count", "group", "runs", "learnt", "under_5_percent",
                              "under_1_percent"});
}

void add_curve(Panel& panel, const std::map<double, Spread>& curve, const std::string& name, std::size_t colour) {
  Series line(curve.size() > 1 ? Series::kLine : Series::kPoints, name, colour), band(Series::kBand, "", colour);
  for (const auto& [step, spread] : curve) {
    line.add(step, spread.mean());
    if (const auto error = spread.standard_error()) band.add(step, spread.mean() - *error, spread.mean() + *error);
  }
  panel.series.insert(panel.series.begin(), std::move(band));
  panel.series.push_back(std::move(line));
}

// A branching has one colour in every panel.
std::size_t colour_of_branching(const std::string& name) {
  if (name == "random") return 0;
  return name == "learned" ? 1 : 2;
}

// The optimal code is drawn once, if it is the same for all groups.
void add_length_panel(const RunGroups& all, Figure& figure) {
  Panel panel{"", {"rank by frequency", true}, {"length"}, Panel::kTopLeft};
  for (std::size_t i = 0; i < all.groups.size(); ++i) {
    if (!all.groups[i].lengths.empty()) add_curve(panel, all.groups[i].lengths, all.label(all.groups[i]), i);
  }
  if (panel.series.empty()) return;
  Series optimal(Series::kFit, "optimal code");
  for (const auto& [rank, spread] : all.groups[0].optimal_lengths) optimal.add(rank, spread.mean());
  if (!all.varies("space") && !all.varies("alphabet")) panel.series.push_back(optimal);
  figure.panels.push_back(std::move(panel));
}

// Where the branching varies, it has the colours and the other settings the panels, as in Kato's figures.
Figure draw_groups(const RunGroups& all) {
  const bool by_branching = all.varies("branching");
  Figure figure;
  for (const auto& [key, name] : {std::pair<std::string, std::string>{"test_accuracy", "test accuracy"},
                                  {"weighted_accuracy", "weighted accuracy"},
                                  {"weighted_length", "weighted length"},
                                  {"train_log_prior", "log P(m), training"},
                                  {"test_log_prior", "log P(m), test"}}) {
    std::map<std::string, Panel> panels;
    for (const RunGroup& group : all.groups) {
      if (!group.curves.contains(key)) continue;
      const std::string title = by_branching ? all.label(group, "branching") : "",
                        line = by_branching ? group.settings.at("branching") : all.label(group);
      const std::size_t colour =
          by_branching ? colour_of_branching(line) : static_cast<std::size_t>(&group - all.groups.data());
      add_curve(panels.try_emplace(title, Panel{title, {"step"}, {name}, Panel::kTopLeft}).first->second,
                group.curves.at(key), line, colour);
    }
    for (auto& entry : panels) figure.panels.push_back(std::move(entry.second));
  }
  add_length_panel(all, figure);
  if (figure.panels.empty()) throw Error("no run is left to draw");
  return figure;
}

}  // namespace

Report groups_report(RunGroups groups) {
  const auto kept = std::make_shared<const RunGroups>(std::move(groups));
  return {.table = [=] { return tabulate_groups(*kept); },
          .summary = [=] { return summarise_groups(*kept); },
          .figure = [=] { return draw_groups(*kept); }};
}

Report group_comparison_report(RunGroups groups, const GroupComparisonOptions& options) {
  const std::vector<Summary> rows = compare_groups(groups, options);
  return {.table = [=] { return summary_table(rows, column_names(kGroupComparisonColumns)); },
          .summary =
              [=] {
                Summary summary = summary_of_rows("comparisons", rows);
                summary.set("setting", options.setting);
                summary.set("margin", Json(options.margin));
                return summary;
              },
          .figure = groups_report(std::move(groups)).figure};
}

}  // namespace wordlaws
