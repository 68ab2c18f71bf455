#include "laws/census.h"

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

CountedText::CountedText(const Input& input, Census::Keep keep) : name(input.name()), census(keep) {
  vocabulary.read(input, [&](std::span<const TypeId> ids) { census.add(ids); });
  if (census.tokens() == 0) throw Error(name + ": no tokens: the input is empty, or holds no words");
}

}  // namespace wordlaws
