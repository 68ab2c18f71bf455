#include "laws/law.h"

#include <fmt/core.h>

#include <array>

namespace wordlaws {

using LawMaker = const Law&();
LawMaker zipf_law, heaps_law, long_range_law;

std::span<const Law* const> laws() {
  static const std::array all{&zipf_law(), &heaps_law(), &long_range_law()};
  return all;
}

const std::vector<Statistic>& statistics() {
  static const std::vector<Statistic> all = [] {
    std::vector<Statistic> listed{{.key = "tokens", .label = "tokens"}, {.key = "types", .is_compared = true}};
    for (const Law* law : laws()) listed.insert(listed.end(), law->statistics.begin(), law->statistics.end());
    return listed;
  }();
  return all;
}

std::vector<std::string> statistic_keys() {
  std::vector<std::string> keys;
  for (const Statistic& statistic : statistics()) keys.emplace_back(statistic.key);
  return keys;
}

bool is_law_key(std::string_view key) {
  const auto holds = [](const auto& keys, std::string_view wanted) {
    return std::find(keys.begin(), keys.end(), wanted) != keys.end();
  };
  return holds(statistic_keys(), key) || std::any_of(laws().begin(), laws().end(), [&](const Law* law) {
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
  return measured;
}

Estimate<PowerLaw> too_few_types(std::uint64_t types) {
  return Estimate<PowerLaw>::missing(
      fmt::format("too few types to fit ({}, under {}); use a longer text or n-grams, or give a range to fit", types,
                  kFewestTypes));
}

}  // namespace wordlaws
