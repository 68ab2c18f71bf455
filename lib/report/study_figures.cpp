#include "report/study_figures.h"

#include <fmt/core.h>

#include "report/panels.h"

namespace wordlaws {
namespace {

// A label's end tells most.
std::string short_label(const TextCurves& text) {
  constexpr std::size_t kLongest = 24;
  std::size_t from = text.label.size() - std::min(text.label.size(), kLongest);
  while (from > 0 && (text.label[from] & 0xC0) == 0x80) ++from;
  return (from > 0 ? "…" : "") + text.label.substr(from);
}

void add_band(Panel& panel, const Curve& curve, const Control& control, std::size_t number,
              const std::vector<BandPoint>& points) {
  if (control.model.is_shuffle() && !curve.style->depends_on_order) return;
  Series band(Series::kBand, has_room_for_key(curve) ? control.model.name : "", 1 + number);
  for (const auto& [x, low, high] : points) band.add(x, low, high);
  const auto in_front = std::find_if(panel.series.begin(), panel.series.end(),
                                     [](const Series& other) { return other.style != Series::kBand; });
  panel.series.insert(in_front, std::move(band));
  panel.shaded.reset();
  if (has_room_for_key(curve)) panel.key = Panel::kTopLeft;
}

// Adds a text's points to a panel of several texts', as a line unless they are noisy.
void overlay(Panel& panel, const Curve& curve, const std::string& label, std::size_t number) {
  for (Series series : curve_panel(curve).series) {
    if (series.style == Series::kPoints) {
      series.label = has_room_for_key(curve) ? label : "";
      if (!curve.style->is_noisy()) series.style = Series::kLine;
    } else if (series.style == Series::kFloorMarks) {
      series.label = number == 0 ? fmt::format("{} ≤ 0", curve.style->noisy_name) : "";
    } else {
      continue;
    }
    series.colour = number;
    panel.series.push_back(std::move(series));
  }
}

Axis axis_of(std::string_view key) {
  const auto found =
      std::find_if(statistics().begin(), statistics().end(), [&](const Statistic& each) { return each.key == key; });
  return {std::string(found->label), /*logarithmic=*/key == "tokens"};
}

}  // namespace

Figure text_figure(const TextStudy& study) {
  const std::vector<Curve>& curves = study.measured.curves;
  Figure figure = curves_figure(curves);
  for (std::size_t control = 0; control < study.controls.size(); ++control) {
    for (std::size_t i = 0; i < curves.size(); ++i)
      add_band(figure.panels[i], curves[i], study.controls[control], control, study.controls[control].bands[i]);
  }
  return figure;
}

Figure overlaid_figure(const std::vector<TextCurves>& texts) {
  Figure figure = curves_figure(texts[0].curves);
  for (std::size_t law = 0; law < figure.panels.size(); ++law) {
    Panel& panel = figure.panels[law];
    panel.series.clear();
    panel.shaded.reset();
    for (std::size_t i = 0; i < texts.size(); ++i) overlay(panel, texts[i].curves[law], short_label(texts[i]), i);
  }
  return figure;
}

Figure scattered_figure(const std::vector<Summary>& texts) {
  Figure figure;
  for (const auto& [x, y] :
       {std::pair{"zipf_exponent", "heaps_exponent"}, {"tokens", "heaps_exponent"}, {"acf_1", "gamma"}}) {
    Panel panel{"", axis_of(x), axis_of(y)};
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
