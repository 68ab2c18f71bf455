#include "report/study.h"

#include <fmt/format.h>

#include <atomic>

#include "core/notify.h"
#include "core/parallel.h"
#include "io/output.h"
#include "laws/ranking.h"
#include "plot/draw.h"
#include "report/comparison.h"
#include "report/manifest.h"
#include "report/page.h"
#include "text/corpus.h"
#include "text/detect.h"
#include "text/icu_splitter.h"

namespace wordlaws {
namespace {

std::string name_of_files(const std::vector<std::string>& paths) { return fmt::format("{}", fmt::join(paths, ", ")); }

CorpusOptions options_for(const TextGroup& group, CorpusOptions options) {
  options.input.paths = group.paths;
  options.encodings = group.encodings;
  return options;
}

struct ReadText {
  ReadText(const TextGroup& source, const StudyOptions& study)
      : group(source),
        options(study),
        corpus(options_for(group, options.corpus)),
        text(corpus.input(), Census::kSequence) {}

  // `wanted` is the length that it should have, or 0.
  void label(Summary& summary, std::uint64_t wanted) const {
    if (wanted > 0) summary.set("short", summary.get("tokens").count() < wanted);
    for (const auto& [name, value] : group.carried) summary.set(name, value);
    if (!options.manifest.empty()) summary.set("group", group.name);
    summary.set("format", corpus.formats());
    summary.set("token_options", options.corpus.describe());
    summary.set("icu_version", icu_version());
    summary.set("file", name_of_files(group.paths));
  }

  const TextGroup& group;
  const StudyOptions& options;
  Corpus corpus;
  CountedText text;
};

std::vector<std::string> table_columns(const StudyOptions& options, const TextGroup& group) {
  std::vector<std::string> columns = law_columns();
  if (options.corpus.first > 0 || options.chunk > 0) columns.emplace_back("short");
  if (options.chunk > 0) columns.emplace_back("chunk");
  for (const auto& entry : group.carried) columns.push_back(entry.first);
  if (!options.manifest.empty()) columns.emplace_back("group");
  columns.emplace_back("file");
  return columns;
}

void finish_page(Page& page, const StudyOptions& options) {
  page.add_heading(fmt::format("To make this page again (wordlaws {})", WORDLAWS_VERSION));
  page.add_command(options.command_line);
  write_file(options.page, page.html());
}

std::vector<Summary> commonest_words(const CountedText& text) {
  constexpr std::uint64_t kShown = 25;
  const Spectrum spectrum(text.census.counts());
  const auto ranked =
      rank_types(text.vocabulary, text.census.counts(), spectrum.count_at(std::min(kShown, spectrum.types())));
  std::vector<Summary> rows(std::min(kShown, ranked.size()));
  for (std::size_t i = 0; i < rows.size(); ++i) {
    rows[i].set("rank", i + 1);
    rows[i].set("count", text.census.counts()[ranked[i]]);
    rows[i].set("token", std::string(text.vocabulary.token(ranked[i])));
  }
  return rows;
}

void study_one(const StudyOptions& options) {
  const TextGroup group{"", options.corpus.input.paths};
  const ReadText read(group, options);
  const ThreeLaws laws(names_in(read.text.vocabulary), read.text.census, read.text.file_starts, options.laws);
  Summary summary = laws.summary;
  read.label(summary, options.corpus.first);
  Figure figure = laws.figure();
  const std::vector<std::string> control_columns{"control", "figure", "text",       "low",       "median",
                                                 "high",    "below",  "replicates", "parameters"};
  std::vector<Summary> control_rows;
  Json::Object controls;
  for (const NullModel& model : options.nulls) {
    const Control control(model, read.text, laws, options.laws, options.replicates);
    control.add_bands(figure, 1 + controls.size());
    controls.emplace_back(model.name, control.summary());
    for (Summary& row : control.rows()) control_rows.push_back(std::move(row));
  }
  if (!options.page.empty()) {
    Page page("The laws of " + read.text.name);
    page.add_figure(figure, "Zipf's law, Heaps' law and long-range correlation on log-log axes");
    page.add_table(law_columns(), {summary});
    if (!controls.empty())
      page.add_heading("The text among its controls: their 95% range, and the share of them below it"),
          page.add_table(control_columns, control_rows);
    if (!summary.notes().empty()) page.add_heading("Notes"), page.add_pairs(summary.notes());
    page.add_heading("Commonest words");
    page.add_table({"rank", "count", "token"}, commonest_words(read.text));
    page.add_heading("All results and settings");
    page.add_pairs(summary.values());
    finish_page(page, options);
  }
  if (!controls.empty()) summary.set("controls", controls);
  if (!options.output.summary) summary.tell_notes();
  publish({[&] {
             return controls.empty() ? summary_table({summary}, table_columns(options, group), {})
                                     : summary_table(control_rows, control_columns, {});
           },
           [&] { return summary; }, [&] { return figure; }},
          options.output);
}

constexpr std::array kSharedSettings{"token_options", "icu_version", "fraction", "seed"};

// A row for each text, and their curves if they are few.
struct Comparison {
  std::vector<Summary> rows;
  std::vector<TextCurves> curves{};
};

// A row for the group, or for each of its chunks.
Comparison measure_group(const TextGroup& group, const StudyOptions& options, std::size_t groups) {
  const ReadText read(group, options);
  const Census& census = read.text.census;
  Comparison texts{std::vector<Summary>(options.chunk > 0 ? ceil_div(census.tokens(), options.chunk) : 1)};
  if (groups <= kMostOverlaid && texts.rows.size() <= kMostOverlaid) texts.curves.resize(texts.rows.size());
  std::vector<std::string> shown = table_columns(options, group);
  if (!options.page.empty()) shown.insert(shown.end(), kSharedSettings.begin(), kSharedSettings.end());
  const auto keep = [&](std::size_t i, const std::string& label, ThreeLaws laws) {
    if (!texts.curves.empty()) texts.curves[i] = {label, laws.figure()};
    Summary& row = texts.rows[i] = std::move(laws.summary);
    if (options.chunk > 0) row.set("chunk", i + 1);
    read.label(row, options.chunk > 0 ? options.chunk : options.corpus.first);
    if (!options.output.summary) row.keep_only(shown);
  };
  if (options.chunk == 0) {
    keep(0, group.name, ThreeLaws(names_in(read.text.vocabulary), census, read.text.file_starts, options.laws));
    return texts;
  }
  parallel_ranges(census.tokens(), options.chunk, [&](std::size_t begin, std::size_t end) {
    const Renumbered chunk(census.sequence().subspan(begin, end - begin), census.types());
    std::vector<std::uint64_t> starts{0};
    for (const std::uint64_t start : read.text.file_starts) {
      if (start > begin && start < end) starts.push_back(start - begin);
    }
    const auto names = [&](TypeId id) { return std::string(read.text.vocabulary.token(chunk.originals[id])); };
    keep(begin / options.chunk, fmt::format("{} chunk {}", groups > 1 ? group.name : "", begin / options.chunk + 1),
         ThreeLaws(names, chunk.census, starts, options.laws));
  });
  return texts;
}

void publish_comparison(Comparison texts, const std::vector<std::string>& columns, const StudyOptions& options) {
  const std::vector<Summary>& rows = texts.rows;
  const bool overlay = !options.scatter && rows.size() <= kMostOverlaid && texts.curves.size() == rows.size();
  const auto figure = [&] { return overlay ? overlaid_figure(texts.curves) : scattered_figure(rows); };
  if (!options.page.empty()) {
    Page page(fmt::format("The laws of {} texts", rows.size()));
    page.add_figure(figure(), "The texts compared");
    page.add_table(columns, rows);
    page.add_heading("Settings");
    Json::Object settings;
    for (const char* key : kSharedSettings) settings.emplace_back(key, rows[0].get(key));
    page.add_pairs(settings);
    finish_page(page, options);
  }
  const bool has_gaps = std::any_of(rows.begin(), rows.end(), [](const Summary& row) {
    return row.get("gamma").is_null() || row.get("long_range").is_null() || row.get("zipf_exponent").is_null();
  });
  if (has_gaps && !options.output.summary) note("some figures are NA; --summary gives the reasons");
  publish({[&] { return summary_table(std::move(texts.rows), columns, {}); },
           [&] { return summary_of_rows("texts", std::move(texts.rows)); }, figure},
          options.output);
}

bool study_many(StudyOptions& options) {
  std::vector<TextGroup> groups{{name_of_files(options.corpus.input.paths), options.corpus.input.paths}};
  if (!options.manifest.empty()) groups = read_manifest(options.manifest);
  if (options.each) {
    groups.clear();
    // Each group copies the options, and must not copy the whole list with them.
    for (const std::string& given : std::exchange(options.corpus.input.paths, {})) {
      try {
        for (const std::string& path : list_files(options_for({"", {given}}, options.corpus), /*may_mix=*/true))
          groups.push_back({path, {path}});
      } catch (const std::runtime_error&) {
        groups.push_back({given, {given}});  // reading it will report the fault
      }
    }
  }
  options.corpus.quiet = groups.size() > kMostOverlaid;
  std::vector<Comparison> results(groups.size());
  std::vector<std::string> faults(groups.size());
  std::atomic<std::size_t> done = 0;
  parallel_for(groups.size(), [&](std::size_t i) {
    try {
      results[i] = measure_group(groups[i], options, groups.size());
    } catch (const std::runtime_error& error) {
      if (groups.size() == 1) throw;
      faults[i] = error.what();
      if (faults[i].find(groups[i].paths[0]) == std::string::npos) faults[i].insert(0, groups[i].name + ": ");
    }
    ++done;
    progress([&] { return fmt::format("{} of {} texts", done.load(), groups.size()); });
  });
  std::erase(faults, "");
  for (const std::string& fault : faults) note(fault);
  Comparison texts;
  for (Comparison& result : results) {
    std::move(result.rows.begin(), result.rows.end(), std::back_inserter(texts.rows));
    std::move(result.curves.begin(), result.curves.end(), std::back_inserter(texts.curves));
  }
  if (!texts.rows.empty()) publish_comparison(std::move(texts), table_columns(options, groups[0]), options);
  return faults.empty();
}

}  // namespace

bool run_study(StudyOptions options) {
  check_plot_target(options.output.plot);
  if (!options.page.empty()) {
    if (!options.page.ends_with(".html") && !options.page.ends_with(".htm"))
      throw UsageError("--report: " + in_quotes(options.page) + " must end in .html");
    check_plot_target(options.page + ".svg");
  }
  options.laws.thorough = options.output.summary || (!options.page.empty() && !options.compares());
  if (options.compares()) return study_many(options);
  study_one(options);
  return true;
}

}  // namespace wordlaws
