#include "report/study_report.h"

#include "report/columns.h"

namespace wordlaws {
namespace {

std::vector<Summary> take_rows(Study& study) {
  std::vector<Summary> rows;
  rows.reserve(study.texts.size());
  for (TextStudy& text : study.texts) rows.push_back(std::move(text.measured.summary));
  return rows;
}

// With several texts, a control's row also says whose it is.
Table control_table(const Study& study, bool has_rows) {
  const std::vector<std::string> labels = has_rows ? study.label_columns : std::vector<std::string>();
  std::vector<Summary> rows;
  for (const TextStudy& text : study.texts) {
    for (const Control& control : text.controls) {
      for (const Summary& own : control.rows) {
        Summary& row = rows.emplace_back(own);
        for (const std::string& key : labels) row.set(key, text.measured.summary.get(key));
      }
    }
  }
  std::vector<std::string> columns = column_names(kControlColumns);
  columns.insert(columns.end(), labels.begin(), labels.end());
  return summary_table(std::move(rows), columns);
}

Table study_table(Study& study, bool has_rows) {
  if (!study.differences.empty()) return summary_table(std::move(study.differences), column_names(kDifferenceColumns));
  if (!study.texts[0].controls.empty()) return control_table(study, has_rows);
  return summary_table(take_rows(study), study.columns());
}

Summary study_summary(Study& study, bool has_rows) {
  if (!has_rows) return study.texts[0].whole_summary();
  Json::Array rows;
  for (TextStudy& text : study.texts) rows.push_back(std::move(text.dumped_summary));
  Summary summary;
  summary.set("texts", std::move(rows));
  if (study.differences.empty()) return summary;
  summary.append(summary_of_rows("comparisons", std::move(study.differences)));
  summary.set("reassignments", Json(study.settings)["reassignments"]);
  return summary;
}

// Figures and pages name the texts without the folder and the extension that all of them share.
void shorten_names(std::vector<TextStudy>& texts) {
  const std::string first = texts[0].name;
  std::size_t folder = first.rfind('/') + 1;
  std::string ending = first.substr(std::min(first.find('.', folder + 1), first.size()));
  for (const TextStudy& text : texts) {
    if (!text.name.starts_with(text.measured.summary.get("file").string())) return;
    while (folder > 0 && !text.name.starts_with(std::string_view(first).substr(0, folder)))
      folder = folder > 1 ? first.rfind('/', folder - 2) + 1 : 0;
    if (!text.name.ends_with(ending)) ending.clear();
  }
  for (TextStudy& text : texts) text.name = text.name.substr(folder, text.name.size() - folder - ending.size());
}

}  // namespace

Report study_report(Study study, bool has_rows, const FigureOptions& figure, const PageOptions& page) {
  if (study.texts.size() > 1) shorten_names(study.texts);
  const auto kept = std::make_shared<Study>(std::move(study));
  return {.table = [=] { return study_table(*kept, has_rows); },
          .summary = [=] { return study_summary(*kept, has_rows); },
          .figure = [=] { return study_figure(*kept, figure); },
          .page = [=] { return study_page(*kept, figure, page); }};
}

}  // namespace wordlaws
