#include "language/similarity.h"

#include <array>
#include <numeric>
#include <unordered_map>
#include <utility>

namespace wordlaws {
namespace {

template <class Equal>
double likeness(const Message& a, const Message& b, const Equal& are_equal) {
  std::vector<std::size_t> column(a.size() + 1);
  std::iota(column.begin(), column.end(), 0);
  for (const int symbol : b) {
    std::size_t diagonal = column[0]++;
    for (std::size_t i = 1; i <= a.size(); ++i) {
      const std::size_t replaced = diagonal + (are_equal(a[i - 1], symbol) ? 0 : 1);
      diagonal = std::exchange(column[i], std::min({column[i] + 1, column[i - 1] + 1, replaced}));
    }
  }
  return 1 - static_cast<double>(column.back()) / static_cast<double>(std::max<std::size_t>({1, a.size(), b.size()}));
}

}  // namespace

Estimate<double> similarity_of(const Language& a, const Language& b) {
  using Result = Estimate<double>;
  if (!a.has_meanings() || !b.has_meanings()) return Result::missing("one of the dumps has no meanings");
  const bool are_named = !a.symbol_names.empty();
  if (are_named == b.symbol_names.empty()) return Result::missing("the symbols of only one dump are numbers");
  const auto are_equal = [&](int of_a, int of_b) {
    return are_named ? a.symbol_names[of_a] == b.symbol_names[of_b] : of_a == of_b;
  };
  std::unordered_map<std::string_view, std::array<const Message*, 2>> by_meaning;
  for (const Language* language : {&a, &b}) {
    for (const Utterance& said : language->utterances) {
      const Message*& known = by_meaning[said.meaning].at(language == &a ? 0 : 1);
      if (known != nullptr && *known != said.message) return Result::missing("a meaning has several messages");
      known = &said.message;
    }
  }
  double sum = 0, count = 0;
  for (const Utterance& said : a.utterances) {
    const auto [own, other] = std::exchange(by_meaning[said.meaning], {});
    if (other == nullptr) continue;
    sum += likeness(*own, *other, are_equal);
    ++count;
  }
  return count > 0 ? Result{sum / count, ""} : Result::missing("the dumps share no meaning");
}

}  // namespace wordlaws
