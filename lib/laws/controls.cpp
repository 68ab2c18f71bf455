#include "laws/controls.h"

#include <fmt/format.h>

#include <atomic>

#include "core/context.h"
#include "core/parallel.h"
#include "core/sampling.h"
#include "processes/estimation.h"
#include "stats/spread.h"

namespace wordlaws {
namespace {

constexpr double kLowEdge = 0.025, kHighEdge = 0.975;

Corpus shuffled(const NullModel& model, const Corpus& corpus, const Random& random, std::uint64_t replicate) {
  const std::uint64_t size = corpus.census.tokens();
  return rearranged(corpus, [&](const IdConsumer& consume) {
    if (model.kind == NullModel::kShuffleBlocks) {
      for (const std::size_t i : permutation(ceil_div(size, model.block), random, replicate))
        corpus.ids->read(i * model.block, std::min(size, (i + 1) * model.block), consume);
      return;
    }
    const std::size_t documents = model.kind == NullModel::kShuffle ? 1 : corpus.document_starts.size();
    if (model.kind == NullModel::kShuffleDocuments) {
      for (const std::size_t i : permutation(documents, random, replicate))
        corpus.ids->read(corpus.document(i).begin, corpus.document(i).end, consume);
      return;
    }
    Buffer<TypeId> document;
    for (std::size_t i = 0; i < documents; ++i) {
      const auto [begin, end] = documents > 1 ? corpus.document(i) : Stretch{0, size};
      document.clear();
      corpus.ids->read(begin, end, [&](std::span<const TypeId> ids) { document.append(ids); });
      shuffle(std::span<TypeId>(document), random, replicate, i);
      consume(document);
    }
  });
}

Corpus generated(const ProcessOptions& process, std::uint64_t size, std::uint64_t replicate) {
  Buffer<TypeId> ids(size);
  Process(process, replicate).generate(ids);
  return corpus_of_ids(std::move(ids), [](TypeId id) { return fmt::format("w{}", id + 1); });
}

// This is what is kept of one replicate.
struct Replicate {
  StatisticValues statistics;
  std::vector<std::vector<std::optional<double>>> curves;  // Each is on the grid of the text's.
};

Replicate values_of(const Measurement& replicate, const Measurement& text, const LawOptions& options) {
  Replicate kept{values_in(replicate.summary, options), {}};
  for (std::size_t i = 0; i < text.curves.size(); ++i) {
    auto& values = kept.curves.emplace_back();
    for (const std::uint64_t x : log_grid(text.curves[i].last)) values.push_back(replicate.curves[i].at(x));
  }
  return kept;
}

// Returns the values that the replicates have of one thing.
template <class ValueOf>
Spread spread_of(const std::vector<Replicate>& replicates, const ValueOf& value_of) {
  Spread spread;
  for (const Replicate& replicate : replicates) {
    if (const std::optional<double> value = value_of(replicate)) spread.values.push_back(*value);
  }
  return spread;
}

Summary control_row(const Control& control, std::string_view key, const Json& own, const Spread& spread) {
  const auto at = [&](double p) { return spread.values.empty() ? Json() : Json(spread.quantile(p)); };
  Json below;
  if (!own.is_null() && !spread.values.empty()) {
    // Ties count half.
    const auto lower =
        std::count_if(spread.values.begin(), spread.values.end(), [&](double value) { return value < own.real(); });
    const auto tied = std::count(spread.values.begin(), spread.values.end(), own.real());
    below = (static_cast<double>(lower) + static_cast<double>(tied) / 2) / static_cast<double>(spread.values.size());
  }
  std::string parameters;
  for (const auto& [name, value] : control.parameters)
    parameters += fmt::format("{}{}={:.6g}", parameters.empty() ? "" : " ", name, value.real());
  const std::array<Json, kControlColumns.size()> cells{control.model.name,
                                                       std::string(key),
                                                       own,
                                                       at(kLowEdge),
                                                       at(0.5),
                                                       at(kHighEdge),
                                                       below,
                                                       spread.values.size(),
                                                       parameters.empty() ? Json() : Json(parameters)};
  Summary row;
  for (std::size_t i = 0; i < cells.size(); ++i) row.set(std::string(kControlColumns.at(i)), cells.at(i));
  return row;
}

void gather(Control& control, const std::vector<Replicate>& replicates, const Measurement& text,
            const LawOptions& options) {
  for (const Statistic& statistic : compared_statistics(options)) {
    const Spread spread =
        spread_of(replicates, [&](const Replicate& each) { return each.statistics[control.rows.size()]; });
    control.rows.push_back(control_row(control, statistic.key, text.summary.get(statistic.key), spread));
  }
  for (std::size_t curve = 0; curve < text.curves.size(); ++curve) {
    const std::vector<std::uint64_t> grid = log_grid(text.curves[curve].last);
    std::vector<BandPoint>& band = control.bands.emplace_back();
    for (std::size_t i = 0; i < grid.size(); ++i) {
      const Spread spread = spread_of(replicates, [&](const Replicate& each) { return each.curves[curve][i]; });
      if (!spread.values.empty())
        band.push_back({static_cast<double>(grid[i]), spread.quantile(kLowEdge), spread.quantile(kHighEdge)});
    }
  }
}

}  // namespace

NullModel::NullModel(std::string_view text) : name(text), kind(kShuffleBlocks) {
  if (text.starts_with("shuffle-blocks:")) {
    block = parse_count(text.substr(text.find(':') + 1), 1, std::uint64_t{1} << 48);
  } else {
    kind = static_cast<Kind>(parse_choice(text, kNames));
  }
}

Control measure_control(const NullModel& model, const Corpus& corpus, const Measurement& text, LawOptions options,
                        std::uint64_t replicates) {
  if (model.kind == NullModel::kShuffleDocuments && corpus.documents().size() < 2)
    throw Error(corpus.name + ": it is one document, so shuffle-documents would change nothing; see --documents");
  Control control{model};
  ProcessOptions process;
  if (!model.is_shuffle()) {
    process = estimate_process(static_cast<ProcessKind>(model.kind - NullModel::kSimon), corpus);
    process.seed = options.rare.seed;
    control.parameters = model.kind == NullModel::kSimon ? Json::Object{{"alpha", process.alpha}}
                                                         : Json::Object{{"a", process.a}, {"b", process.b}};
  }
  options.depth = Depth::kStatistics;
  std::vector<Replicate> results(replicates);
  std::atomic<std::uint64_t> done = 0;
  parallel_for(replicates, [&](std::size_t i) {
    const Corpus replicate = model.is_shuffle()
                                 ? shuffled(model, corpus, Random(options.rare.seed, Purpose::kShuffle), i)
                                 : generated(process, corpus.census.tokens(), i);
    results[i] = values_of(measure_laws(replicate, options), text, options);
    ++done;
    progress([&] { return fmt::format("{}: {} of {} replicates", model.name, done.load(), replicates); });
  });
  gather(control, results, text, options);
  return control;
}

Json Control::json() const {
  Json::Object result{{"parameters", parameters}};
  for (const Summary& row : rows)
    result.emplace_back(row.get("figure").string(), Json::Object(row.values().begin() + 3, row.values().end() - 1));
  return result;
}

}  // namespace wordlaws
