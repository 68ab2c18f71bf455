#include "laws/study.h"

#include <fmt/format.h>

#include <atomic>

#include "core/context.h"
#include "core/parallel.h"
#include "corpus/manifest.h"
#include "corpus/ranking.h"
#include "corpus/spectrum.h"
#include "text/corpus_files.h"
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
        files(options_for(group, options.corpus)),
        corpus(read_corpus(files.input(), Keep::kOrder)) {
    if (!corpus.has_order && (options.chunk > 0 || !options.nulls.empty()))
      throw Error(fmt::format("{}: {}, which --chunks and --null need", corpus.name, kNoOrder));
  }

  // `wanted` is the length that it should have, or 0.
  void label(Summary& summary, std::uint64_t wanted) const {
    if (wanted > 0) summary.set("short", summary.get("tokens").count() < wanted);
    for (const auto& [name, value] : group.carried) summary.set(name, value);
    if (!options.manifest.empty()) summary.set("group", group.name);
    summary.set("format", files.format_names());
    summary.set("token_options", options.corpus.describe());
    summary.set("icu_version", icu_version());
    summary.set("file", name_of_files(group.paths));
  }

  const TextGroup& group;
  const StudyOptions& options;
  CorpusFiles files;
  Corpus corpus;
};

std::vector<std::string> table_columns(const StudyOptions& options, const TextGroup& group) {
  std::vector<std::string> columns = statistic_keys();
  if (options.corpus.first > 0 || options.chunk > 0) columns.emplace_back("short");
  if (options.chunk > 0) columns.emplace_back("chunk");
  for (const auto& entry : group.carried) columns.push_back(entry.first);
  if (!options.manifest.empty()) columns.emplace_back("group");
  if (options.compares()) columns.emplace_back("format");
  columns.emplace_back("file");
  return columns;
}

bool is_reserved(std::string_view key) {
  constexpr std::array kLabels{"short", "chunk", "file", "notes", "format", "token_options", "icu_version"};
  return is_law_key(key) || std::find(kLabels.begin(), kLabels.end(), key) != kLabels.end();
}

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

// Gives a row for the group, or for each of its chunks.
Comparison measure_group(const std::vector<TextGroup>& groups, std::size_t number, const StudyOptions& options) {
  const TextGroup& group = groups[number];
  const ReadText read(group, options);
  const std::uint64_t tokens = read.corpus.census.tokens();
  Comparison texts{.rows = std::vector<Summary>(options.chunk > 0 ? ceil_div(tokens, options.chunk) : 1)};
  if (groups.size() <= kMostCurves && texts.rows.size() <= kMostCurves) texts.curves.resize(texts.rows.size());
  const std::vector<std::string> columns = table_columns(options, group);
  const auto measure = [&](std::size_t i, const std::string& label, const Corpus& corpus) {
    Measurement measured = measure_laws(corpus, options.laws);
    if (!texts.curves.empty()) texts.curves[i] = {label, std::move(measured.curves)};
    Summary& row = texts.rows[i] = std::move(measured.summary);
    if (options.chunk > 0) row.set("chunk", i + 1);
    read.label(row, options.chunk > 0 ? options.chunk : options.corpus.first);
    if (options.laws.depth != Depth::kChecks) row.keep_only(columns);
  };
  if (options.chunk == 0) {
    measure(0, group.name, read.corpus);
    return texts;
  }
  parallel_ranges(tokens, options.chunk, [&](std::size_t begin, std::size_t end) {
    const std::size_t i = begin / options.chunk;
    measure(i, fmt::format("{} chunk {}", groups.size() > 1 ? group.name : "", i + 1),
            excerpt(read.corpus, begin, end));
  });
  return texts;
}

// It takes the paths out of the options, since each group copies those, and must not copy the whole list with them.
std::vector<TextGroup> take_groups(StudyOptions& options) {
  const std::vector<std::string> paths = std::exchange(options.corpus.input.paths, {});
  if (!options.manifest.empty()) return read_manifest(options.manifest, is_reserved);
  if (!options.each) return {{name_of_files(paths), paths}};
  std::vector<TextGroup> groups;
  for (const std::string& given : paths) {
    try {
      for (const std::string& path : list_files(options_for({"", {given}}, options.corpus), /*may_mix=*/true))
        groups.push_back({path, {path}});
    } catch (const std::runtime_error&) {
      groups.push_back({given, {given}});  // Reading it will report the fault.
    }
  }
  return groups;
}

}  // namespace

TextStudy study_text(const StudyOptions& options) {
  const TextGroup group{"", options.corpus.input.paths};
  const ReadText read(group, options);
  TextStudy study{read.corpus.name, table_columns(options, group), measure_laws(read.corpus, options.laws)};
  read.label(study.measured.summary, options.corpus.first);
  for (const NullModel& model : options.nulls)
    study.controls.push_back(measure_control(model, read.corpus, study.measured, options.laws, options.replicates));
  if (options.lists_words) study.commonest_words = commonest_words(read.corpus);
  return study;
}

bool Comparison::has_gaps() const {
  return std::any_of(rows.begin(), rows.end(), [](const Summary& row) {
    return std::any_of(statistics().begin(), statistics().end(), [&](const Statistic& statistic) {
      return statistic.is_headline && row.get(statistic.key).is_null();
    });
  });
}

Comparison compare_texts(StudyOptions options) {
  const std::vector<TextGroup> groups = take_groups(options);
  options.corpus.quiet = groups.size() > kMostCurves;
  std::vector<std::vector<Summary>> rows(groups.size());
  std::vector<std::vector<TextCurves>> curves(options.corpus.quiet ? 0 : groups.size());
  Comparison all{.columns = table_columns(options, groups[0]),
                 .settings = {{"token_options", options.corpus.describe()},
                              {"icu_version", icu_version()},
                              {"fraction", options.laws.rare.fraction.value()},
                              {"seed", options.laws.rare.seed}},
                 .faults = std::vector<std::string>(groups.size())};
  std::atomic<std::size_t> done = 0;
  parallel_for(groups.size(), [&](std::size_t i) {
    try {
      Comparison own = measure_group(groups, i, options);
      rows[i] = std::move(own.rows);
      if (!curves.empty()) curves[i] = std::move(own.curves);
    } catch (const std::runtime_error& error) {
      if (groups.size() == 1) throw;
      all.faults[i] = error.what();
      if (all.faults[i].find(groups[i].paths[0]) == std::string::npos) all.faults[i].insert(0, groups[i].name + ": ");
    }
    ++done;
    progress([&] { return fmt::format("{} of {} texts", done.load(), groups.size()); });
  });
  std::erase(all.faults, "");
  for (auto& own : rows) std::move(own.begin(), own.end(), std::back_inserter(all.rows));
  for (auto& own : curves) std::move(own.begin(), own.end(), std::back_inserter(all.curves));
  return all;
}

}  // namespace wordlaws
