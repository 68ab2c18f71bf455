#include <fmt/format.h>

#include <set>
#include <unordered_map>

#include "core/parse.h"
#include "game/tasks/space.h"
#include "io/binary.h"
#include "io/encoding.h"
#include "language/dumps/message_table.h"

namespace wordlaws {

Space read_space(const std::string& path) {
  TextStream file = open_text(path, "");
  refuse_binary(file.stream);
  TableReader table(file.stream);
  table.pass_titles(std::array<std::string_view, 1>{"meaning"});
  if (table.next()) table.take_header();
  const auto meaning = table.column("meaning"), weight = table.column("weight"), part = table.column("split");
  if (!meaning) throw table.fault("the header has no column called meaning; it may also have weight and split");
  // Other columns are ignored, but not one that was surely meant as the weights.
  for (const char* lookalike : {"count", "frequency", "probability", "weights"}) {
    if (!weight && table.column(lookalike))
      throw table.fault(fmt::format("call the column {} weight, or remove it", lookalike));
  }

  Space space;
  // They number each column's values, in order of first use.
  std::vector<std::unordered_map<std::string, int>> numbers;
  std::set<std::vector<int>> seen;
  while (table.next()) {
    const auto names = split(table.fields()[*meaning], ',');
    if (seen.empty()) {
      numbers.resize(names.size());
      space.labels.resize(names.size());
      space.width = static_cast<int>(names.size());
    }
    if (names.size() != numbers.size())
      throw table.fault(fmt::format("a meaning of {} values, where the first has {}", names.size(), numbers.size()));
    std::vector<int> values;
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (trimmed(names[i]).empty()) throw table.fault("a meaning with an empty value");
      const auto [entry, is_new] =
          numbers[i].try_emplace(std::string(trimmed(names[i])), static_cast<int>(numbers[i].size()));
      if (is_new) space.labels[i].push_back(entry->first);
      space.classes = std::max(space.classes, entry->second + 1);
      values.push_back(entry->second);
    }
    if (!seen.insert(values).second)
      throw table.fault("the meaning " + in_quotes(table.fields()[*meaning]) + " is listed twice");
    space.values.insert(space.values.end(), values.begin(), values.end());
    space.frequencies.push_back(weight ? weight_in(table, *weight) : 1);
    if (part) space.is_test.push_back(is_test_in(table, *part));
  }
  if (seen.empty()) throw table.fault("there are no meanings");
  return space;
}

}  // namespace wordlaws
