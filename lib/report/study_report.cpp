#include "report/study_report.h"

#include <fmt/core.h>

#include "report/columns.h"
#include "report/page.h"
#include "report/study_figures.h"

namespace wordlaws {
namespace {

std::string finished(Page& page, const std::vector<std::string>& command_line) {
  page.add_heading(fmt::format("To make this page again (wordlaws {})", WORDLAWS_VERSION));
  page.add_command(command_line);
  return page.html();
}

std::vector<Summary> control_rows(const TextStudy& study) {
  std::vector<Summary> rows;
  for (const Control& control : study.controls) rows.insert(rows.end(), control.rows.begin(), control.rows.end());
  return rows;
}

std::string text_page(const TextStudy& study, const std::vector<std::string>& command_line) {
  const Summary& summary = study.measured.summary;
  Page page("The laws of " + study.name);
  page.add_figure(text_figure(study), "Zipf's law, Heaps' law and long-range correlation on log-log axes");
  page.add_table(statistic_keys(), {summary});
  if (!study.controls.empty()) {
    page.add_heading("The text among its controls: their 95% range, and the share of them below it");
    page.add_table(column_names(kControlColumns), control_rows(study));
  }
  if (!summary.notes().empty()) {
    page.add_heading("Notes");
    page.add_pairs(summary.notes());
  }
  page.add_heading("Commonest words");
  page.add_table(column_names(kCountColumns), study.commonest_words);
  page.add_heading("All results and settings");
  page.add_pairs(summary.values());
  return finished(page, command_line);
}

Summary text_summary(const TextStudy& study) {
  Summary summary = study.measured.summary;
  Json::Object controls;
  for (const Control& control : study.controls) controls.emplace_back(control.model.name, control.json());
  if (!controls.empty()) summary.set("controls", controls);
  return summary;
}

Table text_table(const TextStudy& study) {
  if (study.controls.empty()) return summary_table({study.measured.summary}, study.columns);
  return summary_table(control_rows(study), column_names(kControlColumns));
}

}  // namespace

Report text_report(TextStudy study, const std::vector<std::string>& command_line) {
  const auto kept = std::make_shared<const TextStudy>(std::move(study));
  return {.table = [=] { return text_table(*kept); },
          .summary = [=] { return text_summary(*kept); },
          .figure = [=] { return text_figure(*kept); },
          .page = [=] { return text_page(*kept, command_line); }};
}

Report comparison_report(Comparison comparison, bool scatter, const std::vector<std::string>& command_line) {
  const auto texts = std::make_shared<Comparison>(std::move(comparison));
  const bool overlays = !scatter && texts->rows.size() <= kMostCurves && texts->curves.size() == texts->rows.size();
  const auto figure = [=] { return overlays ? overlaid_figure(texts->curves) : scattered_figure(texts->rows); };
  const auto page = [=] {
    Page made(fmt::format("The laws of {} texts", texts->rows.size()));
    made.add_figure(figure(), "The texts compared");
    made.add_table(texts->columns, texts->rows);
    made.add_heading("Settings");
    made.add_pairs(texts->settings);
    return finished(made, command_line);
  };
  return {.table = [=] { return summary_table(std::move(texts->rows), texts->columns); },
          .summary = [=] { return summary_of_rows("texts", std::move(texts->rows)); },
          .figure = figure,
          .page = page};
}

}  // namespace wordlaws
