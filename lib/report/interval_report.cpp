#include "report/interval_report.h"

#include <fmt/format.h>

#include "core/parallel.h"
#include "io/digits.h"
#include "laws/long_range.h"

namespace wordlaws {
namespace {

// Draws the series itself, averaged in runs where it is long: bursts and drift show here before any statistic.
Panel interval_panel(const Corpus& corpus, const RareWords& rare) {
  const std::uint64_t run = ceil_div(rare.intervals(), 500);
  Panel panel{"Intervals between rare words",
              {"interval number", false},
              {run > 1 ? fmt::format("mean of {} intervals", run) : "interval", false}};
  Series line(Series::kLine, "");
  std::uint64_t seen = 0, sum = 0;
  for_intervals(corpus, rare, [&](std::span<const std::uint64_t> intervals) {
    for (const std::uint64_t interval : intervals) {
      sum += interval;
      if (++seen % run == 0)
        line.add(static_cast<double>(seen), static_cast<double>(std::exchange(sum, 0)) / static_cast<double>(run));
    }
  });
  panel.series.push_back(std::move(line));
  return panel;
}

void write_intervals(const Corpus& corpus, const RareWords& rare, const Sink& sink) {
  Bytes lines;
  for_intervals(corpus, rare, [&](std::span<const std::uint64_t> intervals) {
    lines.clear();
    char* out = lines.room(intervals.size() * (kLongestCount + 1));
    for (const std::uint64_t interval : intervals) {
      out = write_count(out, interval);
      *out++ = '\n';
    }
    sink({lines.data(), out});
  });
}

}  // namespace

Report interval_report(Corpus corpus, const RareOptions& options) {
  const auto kept = std::make_shared<const Corpus>(std::move(corpus));
  const auto rare = std::make_shared<const RareWords>(choose_rare_words(*kept, options));
  if (rare->intervals() == 0) throw Error(kept->name + ": " + why_no_intervals(kept->census, options));
  Summary summary = size_summary(kept->census);
  summarise_rare_words(summary, kept->census, *rare, options);
  return {.lines = [=](const Sink& sink) { write_intervals(*kept, *rare, sink); },
          .summary = [=] { return summary; },
          .figure = [=] { return Figure{{interval_panel(*kept, *rare)}}; }};
}

}  // namespace wordlaws
