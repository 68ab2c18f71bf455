#include "laws/census.h"

#include "laws/fit.h"

namespace wordlaws {

void Census::add(std::span<const TypeId> ids) {
  static const std::vector<std::uint64_t> marks = log_grid(std::uint64_t{1} << 62);
  if (keep_ == kSequence) sequence_.append(ids);
  while (!ids.empty()) {
    const std::uint64_t mark = marks[growth_.size()];
    const auto part = ids.first(std::min<std::uint64_t>(ids.size(), mark - tokens_));
    TypeId last = 0;
    for (const TypeId id : part) last = std::max(last, id);
    while (counts_.size() <= last) counts_.push_back(0);
    std::uint64_t* const counts = counts_.data();
    for (const TypeId id : part) ++counts[id];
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
