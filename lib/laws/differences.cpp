#include "laws/differences.h"

#include <fmt/format.h>

#include <atomic>
#include <cmath>

#include "core/context.h"
#include "core/sampling.h"
#include "laws/standard_errors.h"
#include "stats/contrast.h"

namespace wordlaws {
namespace {

// This is the beginning of a text, as it is set beside another.
struct Side {
  Side(const Corpus& whole, std::uint64_t tokens, LawOptions options)
      : corpus(excerpt(whole, std::array{Stretch{0, tokens}})) {
    options.depth = Depth::kStatistics;
    summary = measure_laws(corpus, options).summary;
    values = values_in(summary, options);
    errors = standard_errors(corpus, summary, options).errors;
  }

  Corpus corpus;
  Summary summary;
  StatisticValues values;
  std::vector<Estimate<double>> errors;
};

// Returns the documents or blocks of both, as places in their joined corpus.
std::vector<Stretch> units_of(const Corpus& a, const Corpus& b, bool by_documents) {
  constexpr std::size_t kBlocks = 20;
  const std::uint64_t tokens = a.census.tokens();
  std::vector<Stretch> units = by_documents ? a.documents() : blocks_of(tokens, kBlocks);
  for (const Stretch& unit : by_documents ? b.documents() : blocks_of(tokens, kBlocks))
    units.push_back({tokens + unit.begin, tokens + unit.end});
  return units;
}

// Deals the units out anew, and returns the sizes of the differences. One unit may be cut, so that both sides keep
// their length.
StatisticValues reassigned_differences(const Corpus& both, std::vector<Stretch> units, std::uint64_t number,
                                       const LawOptions& options) {
  shuffle(std::span(units), Random(options.rare.seed, Purpose::kReassignment), number);
  std::vector<Stretch> rest;
  std::uint64_t wanted = both.census.tokens() / 2;
  for (Stretch& unit : units) {
    const std::uint64_t taken = std::min(wanted, unit.size());
    if (taken < unit.size()) rest.push_back({unit.begin + taken, unit.end});
    wanted -= taken;
  }
  keep_first(units, both.census.tokens() / 2);
  StatisticValues sizes = measure_values(excerpt(both, units), options);
  const StatisticValues others = measure_values(excerpt(both, rest), options);
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    const std::optional<double> own = sizes[i], other = others[i];
    sizes[i] = own && other ? std::optional(std::abs(*own - *other)) : std::nullopt;
  }
  return sizes;
}

Estimate<double> two_sided_p(double difference, const std::vector<StatisticValues>& reassigned, std::size_t statistic) {
  if (reassigned.empty()) return Estimate<double>::missing("the texts are too short to be cut into blocks");
  std::size_t draws = 0, as_large = 0;
  for (const StatisticValues& sizes : reassigned) {
    const std::optional<double>& size = sizes[statistic];
    draws += size ? 1 : 0;
    as_large += size && *size >= std::abs(difference) * (1 - 1e-12) ? 1 : 0;
  }
  if (draws == 0) return Estimate<double>::missing("no reassigned text has this statistic");
  return {static_cast<double>(as_large + 1) / static_cast<double>(draws + 1), ""};
}

void test_pair(const Side& a, const Side& b, const Summary& labels, const LawOptions& options,
               std::uint64_t reassignments, std::vector<Summary>& rows) {
  const bool by_documents = has_units_of_documents(a.corpus) && has_units_of_documents(b.corpus);
  const Corpus both = joined_corpus(a.corpus, b.corpus);
  const std::vector<Stretch> units = units_of(a.corpus, b.corpus, by_documents);
  std::vector<StatisticValues> reassigned(units.empty() ? 0 : reassignments);
  std::atomic<std::size_t> done = 0;
  for_replicates(both, reassigned.size(), [&](std::size_t i) {
    reassigned[i] = reassigned_differences(both, units, i, options);
    ++done;
    progress([&] {
      return fmt::format("{} and {}: {} of {} reassignments", labels.get("a").string(), labels.get("b").string(),
                         done.load(), reassignments);
    });
  });
  const std::vector<Statistic> compared = compared_statistics(options);
  for (std::size_t i = 0; i < compared.size(); ++i) {
    const std::optional<double>&value_a = a.values[i], &value_b = b.values[i], &error_a = a.errors[i].value,
          &error_b = b.errors[i].value;
    Summary& row = rows.emplace_back();
    row.set("statistic", std::string(compared[i].key));
    row.append(labels);
    row.set("value_a", Json(value_a));
    row.set("value_b", Json(value_b));
    row.set("difference", value_a && value_b ? Json(*value_a - *value_b) : Json());
    row.set("error", error_a && error_b ? Json(std::hypot(*error_a, *error_b)) : Json());
    row.set("p", value_a && value_b ? two_sided_p(*value_a - *value_b, reassigned, i)
                                    : Estimate<double>::missing((value_a ? b : a).summary.note_on(compared[i].key)));
    row.set("tokens", a.corpus.census.tokens());
    row.set("units", by_documents ? "documents" : "blocks");
  }
}

void adjust(std::vector<Summary>& rows) {
  std::vector<double> p_values;
  for (const Summary& row : rows) {
    if (const Json p = row.get("p"); !p.is_null()) p_values.push_back(p.real());
  }
  const std::vector<double> adjusted = false_discovery_adjusted(p_values);
  auto next = adjusted.begin();
  for (Summary& row : rows) row.set("p_adjusted", row.get("p").is_null() ? Json() : Json(*next++));
}

}  // namespace

std::vector<Summary> test_differences(std::span<const Corpus* const> corpora, std::span<const std::string> names,
                                      const LawOptions& options, std::uint64_t reassignments) {
  std::vector<Summary> rows;
  for (std::size_t a = 0; a < corpora.size(); ++a) {
    for (std::size_t b = a + 1; b < corpora.size(); ++b) {
      const std::uint64_t tokens = std::min(corpora[a]->census.tokens(), corpora[b]->census.tokens());
      Summary labels;
      labels.set("a", names[a]);
      labels.set("b", names[b]);
      test_pair({*corpora[a], tokens, options}, {*corpora[b], tokens, options}, labels, options, reassignments, rows);
    }
  }
  adjust(rows);
  return rows;
}

}  // namespace wordlaws
