#include "report/controls.h"

#include <fmt/core.h>

#include <atomic>

#include "core/notify.h"
#include "core/parallel.h"
#include "core/sampling.h"
#include "processes/estimation.h"

namespace wordlaws {
namespace {

constexpr std::array<std::string_view, 6> kNullNames{"shuffle", "shuffle-within", "shuffle-blocks:N",
                                                     "simon",   "pitman-yor",     "hybrid"};
constexpr std::array<const char*, 6> kComparedFigures{"types", "zipf_exponent", "heaps_exponent",
                                                      "acf_1", "gamma",         "nonpositive_lags"};
constexpr double kLowEdge = 0.025, kHighEdge = 0.975;

Buffer<TypeId> shuffled_tokens(const NullModel& model, const CountedText& text, std::uint64_t seed,
                               std::uint64_t replicate) {
  const Random random(seed, Purpose::kShuffle);
  const std::span<const TypeId> original = text.census.sequence();
  Buffer<TypeId> tokens;
  if (model.kind == NullModel::kShuffleBlocks) {
    std::vector<std::size_t> order(ceil_div(original.size(), model.block));
    std::iota(order.begin(), order.end(), 0);
    shuffle(std::span(order), random, replicate);
    for (const std::size_t i : order)
      tokens.append(original.subspan(i * model.block, std::min(model.block, original.size() - i * model.block)));
    return tokens;
  }
  tokens.append(original);
  std::vector<std::uint64_t> borders =
      model.kind == NullModel::kShuffleWithin ? text.file_starts : std::vector<std::uint64_t>{0};
  borders.push_back(tokens.size());
  for (std::size_t file = 0; file + 1 < borders.size(); ++file)
    shuffle(std::span(&tokens[borders[file]], borders[file + 1] - borders[file]), random, replicate, file);
  return tokens;
}

// The x of each panel's curve.
std::array<std::vector<std::uint64_t>, 3> curve_points(const ThreeLaws& laws) {
  return {log_grid(laws.spectrum.types()), log_grid(laws.growth.back().tokens),
          log_grid(laws.correlation.value ? laws.correlation.value->acf.size() : 0)};
}

struct Replicate {
  std::array<std::optional<double>, kComparedFigures.size()> figures;
  std::array<std::vector<double>, 3> curves;

  Replicate() = default;
  Replicate(const ThreeLaws& own, const std::array<std::vector<std::uint64_t>, 3>& points) {
    for (std::size_t i = 0; i < figures.size(); ++i) {
      if (const Json value = own.summary.get(kComparedFigures[i]); !value.is_null()) figures[i] = value.real();
    }
    for (const std::uint64_t rank : points[0])
      curves[0].push_back(rank <= own.spectrum.types() ? static_cast<double>(own.spectrum.count_at(rank)) : 0);
    for (const GrowthPoint& point : own.growth) curves[1].push_back(static_cast<double>(point.types));
    for (const std::uint64_t lag : points[2]) {
      if (own.correlation.value && lag <= own.correlation.value->acf.size())
        curves[2].push_back(own.correlation.value->acf[lag - 1]);
    }
  }
};

}  // namespace

NullModel::NullModel(std::string_view text) : name(text), kind(kShuffleBlocks) {
  if (text.starts_with("shuffle-blocks:")) {
    block = parse_count(text.substr(text.find(':') + 1), 1, std::uint64_t{1} << 48);
  } else {
    kind = static_cast<Kind>(parse_choice(text, kNullNames));
  }
}

Control::Control(const NullModel& model, const CountedText& text, const ThreeLaws& laws, const LawOptions& options,
                 std::uint64_t replicates)
    : model_(model), laws_(laws), figures_(kComparedFigures.size()) {
  std::optional<ProcessOptions> process;
  if (model.kind >= NullModel::kSimon) {
    process = estimate_process(static_cast<ProcessKind>(model.kind - NullModel::kSimon), text.census.sequence());
    process->seed = options.rare.seed;
    parameters_ = model.kind == NullModel::kSimon ? Json::Object{{"alpha", process->alpha}}
                                                  : Json::Object{{"a", process->a}, {"b", process->b}};
  }
  LawOptions quick = options;
  quick.thorough = false;
  const auto points = curve_points(laws);
  std::vector<Replicate> results(replicates);
  std::atomic<std::uint64_t> done = 0;
  parallel_for(replicates, [&](std::size_t i) {
    if (process) {
      Buffer<TypeId> words(text.census.tokens());
      Process(*process, i).generate(words);
      Census census(Census::kSequence);
      census.add(words);
      results[i] = {ThreeLaws([](TypeId id) { return fmt::format("w{}", id + 1); }, census, {}, quick), points};
    } else {
      const Renumbered copy(shuffled_tokens(model, text, options.rare.seed, i), text.census.types());
      results[i] = {ThreeLaws([&](TypeId id) { return std::string(text.vocabulary.token(copy.originals[id])); },
                              copy.census, {}, quick),
                    points};
    }
    ++done;
    progress([&] { return fmt::format("{}: {} of {} replicates", model.name, done.load(), replicates); });
  });
  for (const Replicate& result : results) {
    for (std::size_t i = 0; i < figures_.size(); ++i) {
      if (const auto& value = result.figures[i]) figures_[i].values.push_back(*value);
    }
    for (std::size_t panel = 0; panel < curves_.size(); ++panel) {
      curves_[panel].resize(std::max(curves_[panel].size(), result.curves[panel].size()));
      for (std::size_t i = 0; i < result.curves[panel].size(); ++i)
        curves_[panel][i].values.push_back(result.curves[panel][i]);
    }
  }
}

std::vector<Summary> Control::rows() const {
  std::vector<Summary> rows(figures_.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const Spread& spread = figures_[i];
    const Json own = laws_.summary.get(kComparedFigures[i]);
    const auto at = [&](double p) { return spread.values.empty() ? Json() : Json(spread.quantile(p)); };
    double under = 0;  // ties count half
    for (const double value : spread.values)
      under += own.is_null() || value > own.real() ? 0 : value < own.real() ? 1 : 0.5;
    rows[i].set("control", model_.name);
    rows[i].set("figure", kComparedFigures[i]);
    rows[i].set("text", own);
    rows[i].set("low", at(kLowEdge));
    rows[i].set("median", at(0.5));
    rows[i].set("high", at(kHighEdge));
    rows[i].set("below", own.is_null() || spread.values.empty()
                             ? Json()
                             : Json(under / static_cast<double>(spread.values.size())));
    rows[i].set("replicates", spread.values.size());
    std::string parameters;
    for (const auto& [name, value] : parameters_)
      parameters += fmt::format("{}{}={:.6g}", parameters.empty() ? "" : " ", name, value.real());
    rows[i].set("parameters", parameters.empty() ? Json() : Json(parameters));
  }
  return rows;
}

Json Control::summary() const {
  Json::Object result{{"parameters", parameters_}};
  for (const Summary& row : rows())
    result.emplace_back(row.get("figure").string(), Json::Object(row.values().begin() + 3, row.values().end() - 1));
  return result;
}

void Control::add_bands(Figure& figure, std::size_t colour) const {
  const auto points = curve_points(laws_);
  for (std::size_t panel = 0; panel < curves_.size(); ++panel) {
    // Shuffling leaves the counts as they are.
    if (panel == 0 && parameters_.empty()) continue;
    Series band(Series::kBand, panel == 1 ? model_.name : "", colour);
    for (std::size_t i = 0; i < curves_[panel].size(); ++i) {
      band.add(static_cast<double>(points[panel][i]), curves_[panel][i].quantile(kLowEdge),
               curves_[panel][i].quantile(kHighEdge));
    }
    auto& series = figure.panels[panel].series;
    series.insert(
        std::find_if(series.begin(), series.end(), [](const Series& other) { return other.style != Series::kBand; }),
        std::move(band));
    figure.panels[panel].shaded.reset();
  }
  figure.panels[1].key = Panel::kTopLeft;
}

}  // namespace wordlaws
