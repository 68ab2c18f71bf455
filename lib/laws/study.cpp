#include "laws/study.h"

#include <fmt/format.h>

#include <atomic>

#include "core/context.h"
#include "core/parallel.h"
#include "corpus/ranking.h"
#include "corpus/spectrum.h"
#include "laws/differences.h"
#include "laws/rows.h"
#include "laws/standard_errors.h"
#include "text/icu_splitter.h"

namespace wordlaws {
namespace {

std::vector<Summary> commonest_words(const Corpus& corpus) {
  constexpr std::uint64_t kShown = 25;
  const Spectrum spectrum(corpus.census.counts());
  const auto ranked =
      rank_types(*corpus.vocabulary, corpus.census.counts(), spectrum.count_at(std::min(kShown, spectrum.types())));
  std::vector<Summary> rows(std::min(kShown, ranked.size()));
  for (std::size_t i = 0; i < rows.size(); ++i) {
    rows[i].set("rank", i + 1);
    rows[i].set("count", corpus.census.counts()[ranked[i]]);
    rows[i].set("token", corpus.token_name(ranked[i]));
  }
  return rows;
}

std::vector<std::string> result_columns(const StudyOptions& options) {
  std::vector<std::string> columns;
  for (const Statistic& statistic : statistics(options.laws)) {
    columns.emplace_back(statistic.key);
    if (options.has_errors && statistic.is_compared && !statistic.has_own_error)
      columns.push_back(error_key(statistic.key));
  }
  return columns;
}

Json::Object settings_of(const StudyOptions& options) {
  Json::Object settings{{"token_options", options.corpus.describe()},
                        {"icu_version", icu_version()},
                        {"fraction", options.laws.rare.fraction.value()},
                        {"seed", options.laws.rare.seed}};
  if (!options.laws.measures.empty()) settings.emplace_back("vocabulary_at", options.laws.vocabulary_at);
  if (!options.nulls.empty()) settings.emplace_back("replicates", options.replicates);
  if (options.tests_differences) settings.emplace_back("reassignments", options.reassignments);
  return settings;
}

void check_comparable(std::size_t rows) {
  if (rows > kMostCompared)
    throw Error(
        fmt::format("--compare takes at most {} rows, and there are {}; group them with --by", kMostCompared, rows));
}

TextStudy study_text(const Corpus& corpus, const StudyOptions& options) {
  TextStudy text{"", measure_laws(corpus, options.laws)};
  if (options.has_errors) add_standard_errors(corpus, options.laws, text.measured.summary);
  for (const NullModel& model : options.nulls)
    text.controls.push_back(measure_control(model, corpus, text.measured, options.laws, options.replicates));
  if (options.lists_words && !options.has_rows()) text.commonest_words = commonest_words(corpus);
  return text;
}

void forget_curves(TextStudy& text) {
  text.measured.curves = std::vector<Curve>();
  for (Control& control : text.controls) control.bands.clear();
}

Json::Dumped dumped(Summary summary) {
  std::string text = std::move(summary).json(/*with_version=*/false).dump();
  text.shrink_to_fit();
  return {std::move(text)};
}

// These are the rows of one group of files. Its corpora are kept only if they are to be compared.
struct StudiedGroup {
  std::unique_ptr<ReadGroup> read;
  std::vector<std::shared_ptr<const Corpus>> corpora;
  std::vector<TextStudy> texts;
  bool has_record_rows = false;
};

StudiedGroup study_group(const TextGroup& group, const StudyOptions& options, std::size_t groups,
                         std::vector<std::string> columns) {
  auto read = std::make_unique<ReadGroup>(group, options, /*is_alone=*/groups == 1);
  if (options.tests_differences) check_comparable(read->rows());
  StudiedGroup studied{nullptr, {}, std::vector<TextStudy>(read->rows()), read->has_record_rows()};
  if (options.tests_differences) studied.corpora.resize(read->rows());
  for (std::string& key : label_columns(options, group, studied.has_record_rows)) columns.push_back(std::move(key));
  parallel_for(read->rows(), [&](std::size_t row) {
    const std::shared_ptr<const Corpus> corpus = read->corpus_of(row);
    TextStudy& text = studied.texts[row] = study_text(*corpus, options);
    text.name = read->name_of(row);
    read->label(row, text.measured.summary);
    if (options.has_rows() && options.laws.depth == Depth::kChecks) text.dumped_summary = dumped(text.whole_summary());
    if (groups * read->rows() > 1) text.measured.summary.keep_only(columns);
    if (std::max(groups, read->rows()) > kMostCurves) forget_curves(text);
    if (options.tests_differences) studied.corpora[row] = corpus;
  });
  if (options.tests_differences) studied.read = std::move(read);
  return studied;
}

std::vector<Summary> differences_between(const std::vector<StudiedGroup>& groups, const Study& study,
                                         const StudyOptions& options) {
  std::vector<const Corpus*> corpora;
  std::vector<std::string> names;
  for (const StudiedGroup& group : groups) {
    for (const auto& corpus : group.corpora) {
      names.push_back(study.texts[corpora.size()].name);
      corpora.push_back(corpus.get());
    }
  }
  if (corpora.size() < 2) throw Error("--compare needs two rows or more");
  check_comparable(corpora.size());
  return test_differences(corpora, names, options.laws, options.reassignments);
}

}  // namespace

Summary TextStudy::whole_summary() const {
  Summary summary = measured.summary;
  Json::Object by_model;
  for (const Control& control : controls) by_model.emplace_back(control.model.name, control.json());
  if (!by_model.empty()) summary.set("controls", by_model);
  return summary;
}

std::vector<std::string> Study::columns() const {
  std::vector<std::string> all = result_columns;
  all.insert(all.end(), label_columns.begin(), label_columns.end());
  return all;
}

bool Study::has_gaps() const {
  return std::any_of(texts.begin(), texts.end(), [&](const TextStudy& text) {
    return std::any_of(statistics.begin(), statistics.end(), [&](const Statistic& statistic) {
      return statistic.is_headline && text.measured.summary.get(statistic.key).is_null();
    });
  });
}

Study study_texts(StudyOptions options) {
  constexpr std::size_t kMostAnnounced = 8;
  const std::vector<TextGroup> groups = take_groups(options);
  if (options.tests_differences) check_comparable(groups.size());
  options.corpus.quiet = options.corpus.quiet || groups.size() > kMostAnnounced;
  Study study{.statistics = statistics(options.laws),
              .result_columns = result_columns(options),
              .has_errors = options.has_errors,
              .settings = settings_of(options),
              .faults = std::vector<std::string>(groups.size())};
  std::vector<StudiedGroup> studied(groups.size());
  std::atomic<std::size_t> done = 0;
  parallel_for(groups.size(), [&](std::size_t i) {
    try {
      studied[i] = study_group(groups[i], options, groups.size(), study.result_columns);
    } catch (const std::runtime_error& error) {
      if (groups.size() == 1) throw;
      study.faults[i] = error.what();
      if (!study.faults[i].contains(groups[i].paths[0])) study.faults[i].insert(0, groups[i].name + ": ");
    }
    ++done;
    if (groups.size() > 1) progress([&] { return fmt::format("{} of {} texts", done.load(), groups.size()); });
  });
  std::erase(study.faults, "");
  bool has_records = false;
  for (StudiedGroup& group : studied) {
    has_records = has_records || group.has_record_rows;
    for (TextStudy& text : std::exchange(group.texts, {})) study.texts.push_back(std::move(text));
  }
  study.label_columns = label_columns(options, groups[0], has_records);
  if (study.texts.size() > kMostCurves) std::for_each(study.texts.begin(), study.texts.end(), forget_curves);
  if (options.tests_differences && (study.faults.empty() || study.texts.size() > 1))
    study.differences = differences_between(studied, study, options);
  return study;
}

}  // namespace wordlaws
