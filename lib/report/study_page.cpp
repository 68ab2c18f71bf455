#include "report/study_page.h"

#include <fmt/format.h>

#include "report/findings.h"
#include "report/page.h"

namespace wordlaws {
namespace {

constexpr const char* kName = "\tname";  // No column of a manifest is called this.

// An error stands beside its value, and has no column or meaning of its own.
std::vector<Statistic> shown_statistics(const Study& study) {
  std::vector<Statistic> shown = study.statistics;
  std::erase_if(shown, [](const Statistic& statistic) { return statistic.meaning.empty(); });
  return shown;
}

std::string caption_of(const Study& study, const FigureOptions& figure) {
  const std::string laws =
      "The count of each word by its rank; the number of different words as the text goes on; and the correlation "
      "between the gaps of rare words, by their distance in gaps. A power law is a straight line on these axes.";
  const bool is_single = study.texts.size() == 1 && figure.layout == Arrangement::kAuto;
  const Arrangement arrangement = is_single ? Arrangement::kRows : arrangement_for(study, figure.layout);
  if (arrangement == Arrangement::kScatter)
    return std::string("Each point is a text, at its own length.") +
           (study.has_errors ? " Bars are one standard error." : "");
  if (arrangement == Arrangement::kOverlay)
    return laws + " Each line is a text. Correlations are averaged over octaves of lags.";
  return laws + " The dark line is the fit. Crosses mark correlations that are not positive." +
         (study.texts[0].controls.empty() ? "" : " A band holds 95% of a control's replicates.");
}

void add_results(Page& page, const Study& study) {
  std::vector<Summary> rows;
  if (study.texts.size() == 1) {
    const Summary& summary = study.texts[0].measured.summary;
    for (const Statistic& statistic : shown_statistics(study)) {
      Summary& row = rows.emplace_back();
      row.set(kName, std::string(statistic.label));
      const Json value = summary.get(statistic.key), error = summary.get(error_key(statistic.key));
      row.set("value", error.is_null() ? Json(result_text(statistic.key, value)) : value);
      row.set("value_error", error);
    }
    return page.add_table({{kName, "statistic"}, {"value", "value"}}, rows);
  }
  std::vector<Page::Column> columns{{kName, "text"}};
  for (const Statistic& statistic : shown_statistics(study)) {
    const auto has = [&](const TextStudy& text) { return !text.measured.summary.get(statistic.key).is_null(); };
    if (std::any_of(study.texts.begin(), study.texts.end(), has))
      columns.push_back({std::string(statistic.key), std::string(statistic.label)});
  }
  for (const std::string& key : study.label_columns) columns.push_back({key, key});
  for (const TextStudy& text : study.texts) rows.emplace_back(text.measured.summary).set(kName, text.name);
  page.add_table(columns, rows);
}

void add_differences(Page& page, const Study& study) {
  page.add_heading("Differences at equal length");
  page.add_paragraph(fmt::format(
      "Each pair is cut to the shorter one's length. The p-value is the share of random reassignments of their "
      "documents or blocks that give as large a difference. A difference is called clear if its p-value, adjusted for "
      "the false discovery rate over all these tests, is under {}.",
      kReportedLevel));
  std::vector<Summary> rows = study.differences;
  for (Summary& row : rows) {
    row.set(kName, label_of(study, row.get("statistic").string()));
    row.set("difference_error", row.get("error"));
  }
  if (study.texts.size() == 2) {
    return page.add_table({{kName, "statistic"},
                           {"value_a", study.texts[0].name},
                           {"value_b", study.texts[1].name},
                           {"difference", "difference"},
                           {"p", "p"},
                           {"p_adjusted", "adjusted p"}},
                          rows);
  }
  page.add_table({{kName, "statistic"},
                  {"a", "first text"},
                  {"b", "second text"},
                  {"value_a", "first value"},
                  {"value_b", "second value"},
                  {"difference", "difference"},
                  {"p", "p"},
                  {"p_adjusted", "adjusted p"},
                  {"tokens", "tokens"}},
                 rows);
}

void add_controls(Page& page, const Study& study) {
  page.add_heading("Controls");
  page.add_paragraph(
      "A control is a shuffled or generated sequence of the text's length. Low and high bound the middle 95% of its "
      "replicates.");
  std::vector<Summary> rows;
  for (const TextStudy& text : study.texts) {
    for (const Control& control : text.controls) {
      for (const Summary& own : control.rows) {
        Summary& row = rows.emplace_back(own);
        row.set(kName, text.name);
        row.set("label", label_of(study, own.get("figure").string()));
      }
    }
  }
  std::vector<Page::Column> columns{{"label", "statistic"},
                                    {"control", "control"},
                                    {"text", "the text's"},
                                    {"low", "low"},
                                    {"median", "median"},
                                    {"high", "high"},
                                    {"below", "share below the text"},
                                    {"parameters", "parameters"}};
  if (study.texts.size() > 1) columns.insert(columns.begin(), {kName, "text"});
  page.add_table(columns, rows);
}

Page::Pairs as_text(const Json::Object& values) {
  Page::Pairs pairs;
  for (const auto& [key, value] : values) {
    if (std::string text = result_text(key, value); !text.empty()) pairs.emplace_back(key, std::move(text));
  }
  return pairs;
}

}  // namespace

std::string study_page(const Study& study, const FigureOptions& figure, const PageOptions& options) {
  const TextStudy& first = study.texts[0];
  const bool is_single = study.texts.size() == 1;
  const std::string subject = is_single                 ? first.name
                              : study.texts.size() == 2 ? first.name + " and " + study.texts[1].name
                                                        : readable(study.texts.size()) + " texts";
  Page page(options.title.empty() ? "The laws of " + subject : options.title);
  for (const std::string& paragraph : findings_of(study)) page.add_paragraph(paragraph);
  page.add_figure(study_figure(study, figure), caption_of(study, figure));
  if (!study.differences.empty()) add_differences(page, study);
  page.add_heading(is_single ? "Results" : "Each text at its own length");
  page.add_paragraph(
      "A dash is a statistic that the text is too short or too irregular for, and ± is a standard error.");
  add_results(page, study);
  if (!is_single && study.has_errors && study.texts.size() <= kMostCurves)
    page.add_figure(statistics_figure(study, figure),
                    "Each statistic of each text, with a bar of one standard error to either side.");
  if (!first.controls.empty()) add_controls(page, study);
  if (is_single && !first.measured.summary.notes().empty()) {
    page.add_heading("Notes");
    page.add_definitions(as_text(first.measured.summary.notes()));
  }
  if (!first.commonest_words.empty()) {
    page.add_heading("Commonest words");
    page.add_table({{"token", "word"}, {"rank", "rank"}, {"count", "count"}}, first.commonest_words);
  }
  page.add_heading("What the statistics mean");
  Page::Pairs meanings;
  for (const Statistic& statistic : shown_statistics(study))
    meanings.emplace_back(statistic.label == statistic.key ? std::string(statistic.key)
                                                           : fmt::format("{} ({})", statistic.label, statistic.key),
                          statistic.meaning);
  page.add_definitions(meanings);
  page.begin_fold("Settings, and how to make this page again");
  page.add_paragraph("It was made by wordlaws " WORDLAWS_VERSION ", with:");
  page.add_command(options.command_line);
  page.add_definitions(as_text(is_single ? first.measured.summary.values() : study.settings));
  page.end_fold();
  return page.html();
}

}  // namespace wordlaws
