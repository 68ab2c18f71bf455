#include "laws/census.h"

#include <array>

#include "laws/fit.h"

namespace wordlaws {

void Census::add(std::span<const TypeId> ids) {
  static const std::vector<std::uint64_t> marks = log_grid(std::uint64_t{1} << 62);
  if (keep_ == kSequence) sequence_.append(ids);
  while (!ids.empty()) {
    const std::uint64_t mark = marks[growth_.size()];
    const auto part = ids.first(std::min<std::uint64_t>(ids.size(), mark - tokens_));
    counts_.room(part.size());
    std::uint64_t* const counts = counts_.data();
    std::size_t known = counts_.size();
    for (const TypeId id : part) {
      if (id == known) [[unlikely]]
        counts[known++] = 0;
      ++counts[id];
    }
    counts_.resize(known);
    tokens_ += part.size();
    if (tokens_ == mark) growth_.push_back({tokens_, types()});
    ids = ids.subspan(part.size());
  }
}

std::vector<GrowthPoint> Census::growth() const {
  std::vector<GrowthPoint> points = growth_;
  if (!points.empty() && points.back().tokens < tokens_) points.push_back({tokens_, types()});
  return points;
}

void Census::add_count(TypeId id, std::uint64_t count) {
  if (id == counts_.size()) counts_.push_back(0);
  counts_[id] += count;
  if (__builtin_add_overflow(tokens_, count, &tokens_)) throw Error("the counts add up to more than 64 bits hold");
}

Renumbered::Renumbered(std::span<const TypeId> ids, std::size_t types) {
  std::vector<TypeId> numbers(types);  // 1 more than the new id, or 0
  std::array<TypeId, 4096> piece;
  for (std::size_t size = 0; (size = std::min(ids.size(), piece.size())) > 0; ids = ids.subspan(size)) {
    for (std::size_t i = 0; i < size; ++i) {
      TypeId& number = numbers[ids[i]];
      if (number == 0) [[unlikely]] {
        originals.push_back(ids[i]);
        number = static_cast<TypeId>(originals.size());
      }
      piece[i] = number - 1;
    }
    census.add({piece.data(), size});
  }
}

CountedText::CountedText(const Input& input, Census::Keep keep) : name(input.name()), census(keep) {
  Input watched = input;
  watched.on_file = [&] { file_starts.push_back(census.tokens()); };
  vocabulary.read(watched, [&](std::span<const TypeId> ids) { census.add(ids); });
  if (census.tokens() == 0) throw Error(name + ": no tokens: the input is empty, or holds no words");
}

}  // namespace wordlaws
