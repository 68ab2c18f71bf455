#include "report/interval_report.h"

#include <fmt/core.h>

#include "core/parallel.h"
#include "io/digits.h"
#include "io/output.h"
#include "plot/draw.h"
#include "report/frequency_report.h"

namespace wordlaws {
namespace {

// The series itself, averaged in runs where it is long: bursts and drift show here before any statistic.
Panel interval_panel(const Census& census, const RareWords& rare) {
  const std::uint64_t run = ceil_div(rare.intervals(), 500);
  Panel panel{"Intervals between rare words",
              {"interval number", false},
              {run > 1 ? fmt::format("mean of {} intervals", run) : "interval", false}};
  Series line(Series::kLine, "");
  std::uint64_t seen = 0, sum = 0;
  for_intervals(census.sequence(), rare, [&](std::span<const std::uint64_t> intervals) {
    for (const std::uint64_t interval : intervals) {
      sum += interval;
      if (++seen % run == 0)
        line.add(static_cast<double>(seen), static_cast<double>(std::exchange(sum, 0)) / static_cast<double>(run));
    }
  });
  panel.series.push_back(std::move(line));
  return panel;
}

}  // namespace

void summarise_rare_words(Summary& summary, const Census& census, const RareWords& rare, const RareOptions& options) {
  summary.set("intervals", rare.intervals());
  summary.set("rare_types", rare.types);
  summary.set("rare_share", static_cast<double>(rare.tokens) / static_cast<double>(census.tokens()));
  summary.set("fraction", options.fraction.value());
  summary.set("seed", options.seed);
}

void publish_intervals(const CountedText& text, const RareOptions& options, const OutputOptions& output) {
  const RareWords rare = choose_rare_words(names_in(text.vocabulary), text.census, options);
  if (rare.intervals() == 0) throw Error(text.name + ": " + why_no_intervals(text.census, options));
  if (!output.plot.empty()) draw({{interval_panel(text.census, rare)}}, output.plot);
  if (output.summary) {
    Summary summary = size_summary(text.census);
    summarise_rare_words(summary, text.census, rare, options);
    write_stdout(std::move(summary).json().dump() + "\n");
  }
  if (!output.wants_table()) return;
  Bytes lines;
  for_intervals(text.census.sequence(), rare, [&](std::span<const std::uint64_t> intervals) {
    lines.clear();
    char* out = lines.room(intervals.size() * (kLongestCount + 1));
    for (const std::uint64_t interval : intervals) {
      out = write_count(out, interval);
      *out++ = '\n';
    }
    write_stdout({lines.data(), out});
  });
}

}  // namespace wordlaws
