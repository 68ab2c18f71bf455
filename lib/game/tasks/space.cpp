#include "game/tasks/space.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "core/parse.h"
#include "core/sampling.h"
#include "language/language.h"

namespace wordlaws {
namespace {

void require_listable(const std::string& name, double log10_size) {
  if (log10_size <= std::log10(kMostMeanings) + 1e-12) return;
  const std::string size =
      log10_size < 12 ? fmt::format("{:.0f}", std::pow(10, log10_size)) : fmt::format("about 10^{:.1f}", log10_size);
  throw UsageError(fmt::format("--space {} has {} meanings, and at most {} can be listed", name, size, kMostMeanings));
}

// The meanings are in the order of an odometer.
Space attribute_space(const std::string& name, int attributes, int classes) {
  require_listable(name, attributes * std::log10(classes));
  Space space{attributes, classes, {}, {}, {}, {}};
  std::vector<int> meaning(attributes);
  for (int place = 0; place >= 0;) {
    space.values.insert(space.values.end(), meaning.begin(), meaning.end());
    for (place = attributes - 1; place >= 0 && ++meaning[place] == classes; --place) meaning[place] = 0;
  }
  return space;
}

// The grammar is S → (ᵢ S )ᵢ S | ε, where kind i opens with 2i + 1 and closes with 2i + 2. There are Catalan(n) kⁿ
// strings of n pairs.
Space dyck_space(const std::string& name, int kinds, int length) {
  const int most_pairs = length / 2;
  double log_longest = 0, total_over_longest = 1;
  for (int n = 1; n <= most_pairs; ++n) {
    const double growth = kinds * (4.0 * n - 2) / (n + 1);
    log_longest += std::log10(growth);
    total_over_longest = 1 + total_over_longest / growth;
  }
  require_listable(name, log_longest + std::log10(total_over_longest));

  std::vector<std::vector<Message>> by_pairs{{{}}};
  for (int pairs = 1; pairs <= most_pairs; ++pairs) {
    std::vector<Message> strings;
    for (int inside = 0; inside < pairs; ++inside) {
      for (int kind = 0; kind < kinds; ++kind) {
        for (const Message& inner : by_pairs[inside]) {
          for (const Message& rest : by_pairs[pairs - 1 - inside]) {
            Message& string = strings.emplace_back(1, 2 * kind + 1);
            string.insert(string.end(), inner.begin(), inner.end());
            string.push_back(2 * kind + 2);
            string.insert(string.end(), rest.begin(), rest.end());
          }
        }
      }
    }
    by_pairs.push_back(std::move(strings));
  }
  Space space{length, 2 * kinds + 1, {}, {}, {}, {}};
  for (const auto& strings : by_pairs) {
    for (const Message& string : strings) {
      space.values.insert(space.values.end(), string.begin(), string.end());
      space.values.resize(space.values.size() + length - string.size());
    }
  }
  return space;
}

Space listed_space(const std::string& name) {
  const auto parts = split(name, ':');
  const std::size_t kind =
      parse_choice(parts[0], std::vector<std::string_view>{"zipf", "uniform", "attributes", "dyck", "file", "vectors"});
  const auto sizes = split(parts.back(), ',');
  if (parts.size() != 2 || sizes.size() != (kind < 2 ? 1 : 2))
    throw UsageError(in_quotes(name) + " is not like zipf:100, attributes:4,8 or dyck:4,8");
  if (kind < 2) require_listable(name, std::log10(static_cast<double>(parse_count(sizes[0], 2))));
  const auto first = static_cast<int>(parse_count(sizes[0], 1, 1 << 24)),
             last = static_cast<int>(parse_count(sizes.back(), 2, 1 << 24));
  Space space = kind == 3 ? dyck_space(name, first, last) : attribute_space(name, kind < 2 ? 1 : first, last);
  for (std::size_t i = 1; i <= space.values.size() / space.width; ++i)
    space.frequencies.push_back(kind == 0 ? 1 / static_cast<double>(i) : 1);
  return space;
}

void hold_out(Space& space, double fraction, std::uint64_t seed) {
  std::vector<int> order(space.frequencies.size());
  std::iota(order.begin(), order.end(), 0);
  shuffle(std::span(order), Random(seed, Purpose::kSplit));
  space.is_test.assign(order.size(), false);
  const auto held =
      // Without the margin, 0.29 × 100 falls short of 29.
      static_cast<std::size_t>(fraction * static_cast<double>(order.size()) + 1e-9);
  for (std::size_t i = 0; i < held; ++i) space.is_test[order[i]] = true;
}

}  // namespace

std::string Space::text_of(std::span<const int> meaning) const {
  constexpr int kMostWritten = 64;
  if (dimensions > 0 && dimensions <= kMostWritten) {
    const std::span vector(&(*features)[static_cast<std::size_t>(meaning[0]) * dimensions], dimensions);
    return fmt::format("{}", fmt::join(vector, ","));
  }
  if (labels.empty()) return joined(meaning);
  std::vector<std::string_view> names;
  for (std::size_t i = 0; i < meaning.size(); ++i) {
    const auto value = static_cast<std::size_t>(meaning[i]);
    names.push_back(value < labels[i].size() ? std::string_view(labels[i][value])
                                             : "?");  // A guess may be of no value of its column.
  }
  return fmt::format("{}", fmt::join(names, ","));
}

bool Space::is_like(const Space& other) const {
  return width == other.width && labels == other.labels && dimensions == other.dimensions &&
         (dimensions > 0 || classes == other.classes);
}

Space make_space(const GameSettings& settings, std::uint64_t seed) {
  const std::string& name = settings.space;
  Space space = name.starts_with("file:")          ? read_space(name.substr(5))
                : name.starts_with(kVectorsPrefix) ? read_vectors(name.substr(kVectorsPrefix.size()))
                                                   : listed_space(name);
  if (space.size() < 2) throw Error(name + ": a game needs two meanings or more");
  if (!space.is_test.empty() && settings.test_fraction)
    throw UsageError("--test-fraction has no effect on a table with a split column");
  const bool is_structured = name.starts_with("attributes:") || name.starts_with("dyck:") || space.dimensions > 0;
  if (space.is_test.empty()) hold_out(space, settings.test_fraction.value_or(is_structured ? 0.1 : 0), seed);
  const double total = std::accumulate(space.frequencies.begin(), space.frequencies.end(), 0.0);
  double trained = 0;
  for (int i = 0; i < space.size(); ++i) {
    space.frequencies[i] /= total;
    trained += space.is_test[i] ? 0 : space.frequencies[i];
  }
  if (!(trained > 0)) throw Error(name + ": no training meaning has a weight above 0");
  const auto tests = std::count(space.is_test.begin(), space.is_test.end(), true);
  if (settings.discriminates() && (tests == 1 || tests + 1 == space.size()))
    throw UsageError("a split of one meaning has no distractors; change --test-fraction");
  return space;
}

}  // namespace wordlaws
