#include "report/findings.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "laws/memory.h"
#include "report/page.h"

namespace wordlaws {
namespace {

std::string listed(const std::vector<std::string>& items) {
  if (items.size() == 1) return items[0];
  return fmt::format("{} and {}", fmt::join(items.begin(), items.end() - 1, ", "), items.back());
}

std::string memory_of(const Summary& row) {
  const Json verdict = row.get("long_range"), cause = row.get("cause");
  if (verdict.is_null()) return fmt::format("Long memory is undecided: {}.", row.note_on("long_range"));
  const std::string d = fmt::format("d = {:.2f} ± {:.2f}", row.get("d").real(), row.get("d_error").real());
  if (!verdict.boolean()) return fmt::format("The rare words show no long memory ({}).", d);
  if (cause.string() == kDrift)
    return fmt::format("The gaps between rare words are correlated far ({}), but by a slow drift and not by memory.",
                       d);
  return fmt::format("Rare words cluster with long memory ({}), tested on scales from {} tokens up.", d,
                     readable(row.get("memory_scale")));
}

std::string laws_of(const Summary& row) {
  std::string text =
      fmt::format("The text has {} tokens of {} types.", readable(row.get("tokens")), readable(row.get("types")));
  if (!row.get("zipf_exponent").is_null()) {
    text += fmt::format(" Over ranks {}, frequency falls with the exponent ξ = {:.3f}.",
                        result_text("", row.get("zipf_fit")), row.get("zipf_exponent").real());
  }
  if (!row.get("heaps_exponent").is_null()) {
    text += fmt::format(" From {} tokens, the vocabulary grows with the exponent ζ = {:.3f}.",
                        result_text("", row.get("heaps_fit")), row.get("heaps_exponent").real());
  }
  return text + " " + memory_of(row);
}

std::string place_among(const Study& study, const Control& control) {
  std::vector<std::string> above, below;
  for (const Summary& row : control.rows) {
    if (row.get("below").is_null()) continue;
    const double own = row.get("text").real();
    if (own > row.get("high").real()) above.push_back(label_of(study, row.get("figure").string()));
    if (own < row.get("low").real()) below.push_back(label_of(study, row.get("figure").string()));
  }
  std::vector<std::string> sides;
  if (!above.empty()) sides.push_back("above it in " + listed(above));
  if (!below.empty()) sides.push_back("below it in " + listed(below));
  return fmt::format("Beside the middle 95% of the control {}, the text is {}.", control.model.name,
                     sides.empty() ? "within it in every statistic" : fmt::format("{}", fmt::join(sides, ", and ")));
}

std::string range_of(const Study& study, const Statistic& statistic) {
  std::vector<std::pair<double, const TextStudy*>> values;
  for (const TextStudy& text : study.texts) {
    if (const Json value = text.measured.summary.get(statistic.key); !value.is_null())
      values.emplace_back(value.real(), &text);
  }
  if (values.size() < 2) return "";
  const auto [least, most] = std::minmax_element(values.begin(), values.end());
  if (least->first == most->first) return "";
  return fmt::format(
      " {} from {} ({}) to {} ({}){}.",
      statistic.key == "tokens" ? "Lengths run" : fmt::format("{} runs", statistic.label), readable(least->first),
      least->second->name, readable(most->first), most->second->name,
      values.size() < study.texts.size() ? fmt::format(", among the {} that have it", readable(values.size())) : "");
}

std::string overview_of(const Study& study) {
  std::string text = fmt::format("There are {} texts.", readable(study.texts.size()));
  for (const Statistic& statistic : study.statistics) {
    for (const std::string_view key : {"tokens", "zipf_exponent", "heaps_exponent", "mattr"}) {
      if (key == statistic.key) text += range_of(study, statistic);
    }
  }
  std::map<std::string, std::size_t> verdicts;
  for (const TextStudy& each : study.texts) {
    const Json verdict = each.measured.summary.get("long_range"), cause = each.measured.summary.get("cause");
    if (!cause.is_null()) {
      ++verdicts[cause.string() == kMemory ? "found" : "explained by " + cause.string()];
    } else {
      ++verdicts[verdict.is_null() ? "undecided" : "absent"];
    }
  }
  std::vector<std::string> counts;
  counts.reserve(verdicts.size());
  for (const auto& [verdict, count] : verdicts) counts.push_back(fmt::format("{} in {}", verdict, readable(count)));
  return fmt::format("{} Long memory is {}.", text, listed(counts));
}

bool is_clear(const Summary& row) {
  return !row.get("p_adjusted").is_null() && row.get("p_adjusted").real() < kReportedLevel;
}

void add_pair(const Study& study, std::span<const Summary> pair, std::vector<std::string>& paragraphs) {
  std::vector<std::string> higher, lower, unclear, untested;
  for (const Summary& row : pair) {
    const std::string label = label_of(study, row.get("statistic").string());
    if (is_clear(row)) {
      const double first = row.get("value_a").real(), second = row.get("value_b").real();
      (first > second ? higher : lower)
          .push_back(fmt::format("{} ({} against {})", label, readable(std::max(first, second)),
                                 readable(std::min(first, second))));
    } else {
      (row.get("p").is_null() ? untested : unclear).push_back(label);
    }
  }
  const std::string a = pair[0].get("a").string(), b = pair[0].get("b").string();
  std::string text = fmt::format("On their first {} tokens, “{}” and “{}” differ clearly in {} of {} statistics.",
                                 readable(pair[0].get("tokens")), a, b, higher.size() + lower.size(), pair.size());
  if (!unclear.empty()) text += fmt::format(" There is no clear difference in {}.", listed(unclear));
  if (!untested.empty()) text += fmt::format(" No test was possible for {}.", listed(untested));
  paragraphs.push_back(text);
  if (!higher.empty()) paragraphs.push_back(fmt::format("“{}” is higher in {}.", a, listed(higher)));
  if (!lower.empty()) paragraphs.push_back(fmt::format("“{}” is higher in {}.", b, listed(lower)));
}

void add_differences(const Study& study, std::vector<std::string>& paragraphs) {
  constexpr std::size_t kMostTold = 6;
  const std::span<const Summary> rows = study.differences;
  const std::size_t pairs = study.texts.size() * (study.texts.size() - 1) / 2, each = rows.size() / pairs;
  if (pairs <= kMostTold) {
    for (std::size_t i = 0; i < pairs; ++i) add_pair(study, rows.subspan(i * each, each), paragraphs);
    return;
  }
  std::vector<std::string> counts;
  for (std::size_t statistic = 0; statistic < each; ++statistic) {
    std::size_t clear = 0;
    for (std::size_t i = 0; i < pairs; ++i) clear += is_clear(rows[i * each + statistic]) ? 1 : 0;
    counts.push_back(fmt::format("{} in {}", clear, label_of(study, rows[statistic].get("statistic").string())));
  }
  paragraphs.push_back(
      fmt::format("Of the {} pairs of texts, so many differ clearly at equal length: {}.", pairs, listed(counts)));
}

}  // namespace

std::vector<std::string> findings_of(const Study& study) {
  std::vector<std::string> paragraphs;
  if (study.texts.size() == 1) {
    paragraphs.push_back(laws_of(study.texts[0].measured.summary));
    for (const Control& control : study.texts[0].controls) paragraphs.push_back(place_among(study, control));
    return paragraphs;
  }
  if (!study.differences.empty()) add_differences(study, paragraphs);
  if (study.differences.empty() || study.texts.size() > 2) paragraphs.push_back(overview_of(study));
  for (const std::string& fault : study.faults) paragraphs.push_back("One text was left out. " + fault);
  return paragraphs;
}

std::string label_of(const Study& study, std::string_view key) {
  const auto found = std::find_if(study.statistics.begin(), study.statistics.end(),
                                  [&](const Statistic& each) { return each.key == key; });
  return std::string(found != study.statistics.end() ? found->label : key);
}

}  // namespace wordlaws
