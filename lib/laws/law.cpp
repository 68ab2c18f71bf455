#include "laws/law.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "laws/measures.h"

namespace wordlaws {

using LawMaker = const Law&();
LawMaker zipf_law, heaps_law, long_range_law;

std::span<const Law* const> laws() {
  static const std::array all{&zipf_law(), &heaps_law(), &long_range_law()};
  return all;
}

std::vector<Statistic> statistics(const LawOptions& options) {
  std::vector<Statistic> listed{
      {.key = "tokens", .label = "tokens", .meaning = "The length of the text, in words.", .is_compared = false},
      {.key = "types", .label = "types", .meaning = "The number of different words.", .error_decay = -0.3}};
  for (const Law* law : laws()) listed.insert(listed.end(), law->statistics.begin(), law->statistics.end());
  for (const Measure* measure : options.measures) listed.push_back(measure->statistic);
  return listed;
}

std::vector<Statistic> compared_statistics(const LawOptions& options) {
  std::vector<Statistic> listed = statistics(options);
  std::erase_if(listed, [](const Statistic& statistic) { return !statistic.is_compared; });
  return listed;
}

bool is_law_key(std::string_view key, const LawOptions& options) {
  const auto holds = [](const auto& keys, std::string_view wanted) { return std::ranges::contains(keys, wanted); };
  const std::vector<Statistic> all = statistics(options);
  const auto is_its = [&](const Statistic& each) { return key == each.key || key == error_key(each.key); };
  return std::any_of(all.begin(), all.end(), is_its) || std::any_of(laws().begin(), laws().end(), [&](const Law* law) {
           return holds(law->key_stems, key.substr(0, key.find('_'))) || holds(law->other_keys, key);
         });
}

Summary size_summary(const Census& census) {
  Summary summary;
  summary.set("tokens", census.tokens());
  summary.set("types", census.types());
  return summary;
}

Measurement measure_laws(const Corpus& corpus, const LawOptions& options) {
  Measurement measured{size_summary(corpus.census), {}};
  for (const Law* law : laws()) {
    if (corpus.has_order || !law->style->depends_on_order) {
      measured.curves.push_back(law->measure(corpus, options, measured.summary));
      continue;
    }
    measured.curves.push_back({law->style, 0, Estimate<PowerLaw>::missing(kNoOrder)});
    for (const Statistic& statistic : law->statistics)
      measured.summary.set(std::string(statistic.key), Estimate<double>::missing(kNoOrder));
  }
  add_measures(corpus, options, measured.summary);
  return measured;
}

StatisticValues values_in(const Summary& summary, const LawOptions& options) {
  StatisticValues values;
  for (const Statistic& statistic : compared_statistics(options)) {
    const Json value = summary.get(statistic.key);
    values.push_back(value.is_null() ? std::nullopt : std::optional(value.real()));
  }
  return values;
}

StatisticValues measure_values(const Corpus& corpus, LawOptions options) {
  options.depth = Depth::kStatistics;
  return values_in(measure_laws(corpus, options).summary, options);
}

Estimate<PowerLaw> too_few_types(std::uint64_t types) {
  return Estimate<PowerLaw>::missing(
      fmt::format("too few types to fit ({}, under {}); use a longer text or n-grams, or give a range to fit", types,
                  kFewestTypes));
}

}  // namespace wordlaws
