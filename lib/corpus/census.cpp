#include "corpus/census.h"

#include "stats/fit.h"

namespace wordlaws {

void Census::add(std::span<const TypeId> ids) {
  static const std::vector<std::uint64_t> marks = log_grid(std::uint64_t{1} << 62);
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

}  // namespace wordlaws
