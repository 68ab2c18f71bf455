#include "runs/group_comparison.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "core/parse.h"

namespace wordlaws {
namespace {

constexpr double kSignificance = 0.05;

// These groups differ only in the compared setting, and are by its value.
struct Block {
  std::string label;
  std::map<std::string, const RunGroup*> groups;
};

struct Test {
  std::string statistic, a, b, group;
  Difference difference;
};

std::vector<Block> blocks_of(const RunGroups& all, const std::string& setting) {
  std::vector<Block> blocks;
  for (const RunGroup& group : all.groups) {
    const std::string label = all.label(group, setting);
    auto block = std::find_if(blocks.begin(), blocks.end(), [&](const Block& other) { return other.label == label; });
    if (block == blocks.end()) block = blocks.insert(block, {label, {}});
    block->groups[group.settings.at(setting)] = &group;
  }
  std::erase_if(blocks, [](const Block& block) { return block.groups.size() < 2; });
  if (blocks.empty()) {
    throw Error(
        fmt::format("no two groups of runs differ in {} alone; without --compare, the groups are listed", setting));
  }
  return blocks;
}

// Numbers go by their size, and come before words.
std::vector<std::string> values_of(std::span<const Block> blocks) {
  std::set<std::pair<double, std::string>> ordered;
  for (const Block& block : blocks) {
    for (const auto& [value, group] : block.groups) ordered.emplace(to_real(value).value_or(HUGE_VAL), value);
  }
  std::vector<std::string> values;
  values.reserve(ordered.size());
  for (const auto& [size, value] : ordered) values.push_back(value);
  return values;
}

std::vector<std::string> chosen_statistics(const RunGroups& all, const std::vector<std::string>& wanted) {
  std::set<std::string> known;
  for (const RunGroup& group : all.groups) {
    for (const auto& [key, replicates] : group.statistics) known.insert(key);
  }
  for (const std::string& key : wanted) {
    if (!known.contains(key))
      throw Error(fmt::format("these runs have no statistic {}; they have {}", in_quotes(key), fmt::join(known, ", ")));
  }
  if (!wanted.empty()) return wanted;
  // These follow from the settings alone.
  for (const char* key : {"messages", "optimal_length"}) known.erase(key);
  return {known.begin(), known.end()};
}

const Replicates* replicates_in(const Block& block, const std::string& value, const std::string& statistic) {
  const auto group = block.groups.find(value);
  if (group == block.groups.end()) return nullptr;
  const auto found = group->second->statistics.find(statistic);
  return found != group->second->statistics.end() ? &found->second : nullptr;
}

// Tests each value of the setting against each earlier one, over those of the blocks that have both.
void add_tests(std::span<const Block> blocks, const std::string& label, const std::vector<std::string>& statistics,
               std::vector<Test>& tests) {
  const std::vector<std::string> values = values_of(blocks);
  for (const std::string& statistic : statistics) {
    for (auto a = values.begin(); a != values.end(); ++a) {
      for (auto b = values.begin(); b != a; ++b) {
        std::vector<Stratum> strata;
        for (const Block& block : blocks) {
          const Replicates *of_a = replicates_in(block, *a, statistic), *of_b = replicates_in(block, *b, statistic);
          if (of_a != nullptr && of_b != nullptr) strata.push_back({*of_a, *of_b});
        }
        if (!strata.empty()) tests.push_back({statistic, *a, *b, label, difference_between(strata)});
      }
    }
  }
}

const char* verdict_of(const StudentTest& test, double p_adjusted, std::optional<double> margin) {
  if (p_adjusted < kSignificance) return test.interval.low > 0 ? "higher" : "lower";
  const bool is_small = margin && test.interval.low > -*margin && test.interval.high < *margin;
  return is_small ? "same" : "undecided";
}

// The tests are one family, within which the p-values are adjusted.
void add_rows(const std::vector<Test>& tests, std::optional<double> margin, std::vector<Summary>& rows) {
  std::vector<double> p_values;
  for (const Test& test : tests) {
    if (const auto& found = test.difference.test.value) p_values.push_back(found->p);
  }
  const std::vector<double> adjusted = holm_adjusted(p_values);
  auto next = adjusted.begin();
  for (const Test& test : tests) {
    Summary& row = rows.emplace_back();
    row.set("statistic", test.statistic);
    row.set("a", test.a);
    row.set("b", test.b);
    row.set("value_a", test.difference.a);
    row.set("value_b", test.difference.b);
    row.set("difference", test.difference.a - test.difference.b);
    if (const auto& found = test.difference.test.value) {
      row.set("error", found->error);
      row.set("low", found->interval.low);
      row.set("high", found->interval.high);
      row.set("p", found->p);
      row.set("p_adjusted", *next);
      row.set("verdict", verdict_of(*found, *next++, margin));
      row.set("test", found->is_paired ? "paired" : "welch");
    } else {
      row.set("verdict", "undecided");
      row.set("p", Estimate<double>::missing(test.difference.test.reason));
    }
    row.set("group", test.group);
  }
}

}  // namespace

std::vector<Summary> compare_groups(const RunGroups& all, const GroupComparisonOptions& options) {
  if (!all.groups[0].settings.contains(options.setting))
    throw UsageError("--compare: " + in_quotes(options.setting) + " is not a setting of the game, such as branching");
  const std::vector<Block> blocks = blocks_of(all, options.setting);
  const std::vector<std::string> statistics = chosen_statistics(all, options.statistics);
  std::vector<Test> overall, by_block;
  if (blocks.size() > 1) add_tests(blocks, "all", statistics, overall);
  for (const Block& block : blocks)
    add_tests({&block, 1}, block.label.empty() ? "all" : block.label, statistics, by_block);
  std::vector<Summary> rows;
  add_rows(overall, options.margin, rows);
  add_rows(by_block, options.margin, rows);
  return rows;
}

}  // namespace wordlaws
