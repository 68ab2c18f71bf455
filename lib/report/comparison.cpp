#include "report/comparison.h"

#include <fmt/core.h>

namespace wordlaws {
namespace {

// A label's end tells most.
std::string short_label(const TextCurves& text) {
  constexpr std::size_t kLongest = 24;
  std::size_t from = text.label.size() - std::min(text.label.size(), kLongest);
  while (from > 0 && (text.label[from] & 0xC0) == 0x80) ++from;
  return (from > 0 ? "…" : "") + text.label.substr(from);
}

}  // namespace

Figure overlaid_figure(const std::vector<TextCurves>& texts) {
  Figure figure = texts[0].figure;
  for (std::size_t p = 0; p < figure.panels.size(); ++p) {
    Panel& panel = figure.panels[p];
    panel.series.clear();
    panel.shaded.reset();
    for (std::size_t i = 0; i < texts.size(); ++i) {
      for (Series series : texts[i].figure.panels[p].series) {
        if (series.style != Series::kPoints && series.style != Series::kFloorMarks) continue;
        series.colour = i;
        series.label = p == 1 ? short_label(texts[i]) : series.style == Series::kFloorMarks && i == 0 ? "C(s) ≤ 0" : "";
        if (p < 2) series.style = Series::kLine;
        panel.series.push_back(std::move(series));
      }
    }
  }
  return figure;
}

Figure scattered_figure(const std::vector<Summary>& texts) {
  struct Pairing {
    const char *x, *y;
    Panel panel;
  };
  Figure figure;
  for (auto [x, y, panel] :
       {Pairing{"zipf_exponent", "heaps_exponent", {"", {"Zipf exponent ξ"}, {"Heaps exponent ζ"}}},
        Pairing{"tokens", "heaps_exponent", {"", {"tokens", true}, {"Heaps exponent ζ"}}},
        Pairing{"acf_1", "gamma", {"", {"C(1)"}, {"γ"}}}}) {
    Series whole(Series::kPoints, ""), cut(Series::kPoints, "shorter than asked for", 1);
    for (const Summary& text : texts) {
      const Json across = text.get(x), up = text.get(y), is_short = text.get("short");
      if (!across.is_null() && !up.is_null())
        (!is_short.is_null() && is_short.boolean() ? cut : whole).add(across.real(), up.real());
    }
    panel.title = fmt::format("{} of {} texts", whole.x.size() + cut.x.size(), texts.size());
    panel.remark = "no text has both figures";
    panel.series = {whole, cut};
    figure.panels.push_back(panel);
  }
  return figure;
}

}  // namespace wordlaws
