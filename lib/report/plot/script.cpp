#include "report/plot/script.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "io/encoding.h"

namespace wordlaws {
namespace {

// These are Okabe and Ito's colours, which colour-blind readers can tell apart, and one more.
constexpr std::array kPalette{"D55E00", "0072B2", "009E73", "CC79A7", "E69F00", "56B4E9", "6A3D9A", "7F7F7F"};
constexpr double kPanelWidth = 3.5, kPanelHeight = 3.2;  // They are in inches.

// In single quotes gnuplot substitutes neither backquotes nor macros, and `noenhanced` turns its markup off.
// It misreads a doubled quote at the start of a string, so a straight quote is drawn as a curly one.
std::string literal(std::string_view text) {
  std::string out = "'";
  for (const char c : printable(text)) out += c == '\'' ? "’" : std::string(1, c);
  // gnuplot puts labels in an SVG's CDATA sections as they are, so a word joiner must keep them from ending one.
  for (std::size_t at = 0; (at = out.find("]]>", at)) != std::string::npos;) out.insert(at + 2, "\u2060");
  return out + "' noenhanced";
}

// This is an axis's range, in which positions are shares of its length.
class Extent {
 public:
  explicit Extent(bool logarithmic) : logarithmic_(logarithmic) {}

  bool shows(double value) const { return std::isfinite(value) && (!logarithmic_ || value > 0); }
  void include(const std::vector<double>& values) {
    for (const double value : values) {
      if (!shows(value)) continue;
      low_ = std::min(low_, logarithmic_ ? std::log10(value) : value);
      high_ = std::max(high_, logarithmic_ ? std::log10(value) : value);
    }
  }
  bool empty() const { return low_ > high_; }
  void pad(double below, double above) {
    if (empty()) low_ = high_ = 0;
    // A logarithmic axis spans a decade at least, so that it has a labelled tick.
    const double least = logarithmic_ ? 1 : high_ > low_ ? 0 : std::max(1.0, std::abs(high_));
    const double missing = std::max(0.0, least - (high_ - low_)), length = high_ - low_ + missing;
    low_ -= missing / 2 + below * length;
    high_ += missing / 2 + above * length;
  }
  double at(double share) const {
    const double position = low_ + share * (high_ - low_);
    return logarithmic_ ? std::pow(10.0, position) : position;
  }

  double share_of(double value) const { return ((logarithmic_ ? std::log10(value) : value) - low_) / (high_ - low_); }

  std::string settings(char name, const std::string& label, Medium medium) const {
    std::string out = fmt::format("set {0}label {1}\nset {0}range [{2}:{3}]\n", name, literal(label), at(0), at(1));
    if (!logarithmic_) return out + fmt::format("set format {} '%h'\nset {}tics {}\n", name, name, linear_step());
    const double decades = std::ceil((high_ - low_) / 8);
    // Without a first tick, gnuplot may count from the axis's end, and the label would round 640,000 to 10^5.
    return out + fmt::format("set logscale {0}\nset {0}tics 1e{4}, 1e{1}\nset m{0}tics {2}\nset format {0} '{3}'\n",
                             name, decades, decades > 1 ? 1 : 10, medium == Medium::kTerminal ? "%g" : "10^{%L}",
                             decades * std::floor(low_ / decades));
  }

 private:
  // The step leaves few enough ticks that their labels never touch.
  double linear_step() const {
    const double rough = (high_ - low_) / 5, unit = std::pow(10.0, std::floor(std::log10(rough)));
    return unit * (rough > 5 * unit ? 10 : rough > 2 * unit ? 5 : 2);
  }

  bool logarithmic_;
  double low_ = std::numeric_limits<double>::infinity(), high_ = -low_;
};

// Lengthens the y axis until no point lies under the key.
void clear_key(const Panel& panel, const Extent& x, Extent& y) {
  double width = 0, height = 0.06;  // They are shares of the panel.
  for (const Series& series : panel.series) {
    if (series.label.empty() || series.x.empty()) continue;
    width = std::max(width, 0.2 + 0.028 * static_cast<double>(series.label.size()));
    height = std::min(0.5, height + 0.09);
  }
  const bool on_top = panel.key == Panel::kTopRight || panel.key == Panel::kTopLeft;
  const bool on_right = panel.key == Panel::kTopRight || panel.key == Panel::kBottomRight;
  double reach = 0;  // The points under the key come so far from the other side.
  for (const Series& series : panel.series) {
    if (series.style == Series::kGuide || series.style == Series::kFloorMarks) continue;
    for (std::size_t i = 0; i < series.x.size(); ++i) {
      const double value = on_top && series.style == Series::kBand ? series.y_high[i] : series.y[i];
      if (!x.shows(series.x[i]) || !y.shows(value)) continue;
      const double across = x.share_of(series.x[i]), up = y.share_of(value);
      if ((on_right ? 1 - across : across) < width) reach = std::max(reach, on_top ? up : 1 - up);
    }
  }
  const double extra = std::max(0.0, reach / (1 - height) - 1);
  y.pad(on_top ? 0 : extra, on_top ? extra : 0);
}

std::string style_of(const Series& series, Medium medium) {
  const char* const colour = kPalette[series.colour % kPalette.size()];
  const bool is_text = medium == Medium::kTerminal;
  switch (series.style) {
    case Series::kPoints:
      return is_text ? fmt::format("points pt '{}'", "o+%@=&sv"[series.colour % 8])
                     : fmt::format("points pt 7 ps {} lc rgb '#{}'", series.x.size() > 300 ? 0.26 : 0.36, colour);
    case Series::kLine:
      return is_text ? "lines"
                     : fmt::format("lines lw 1.6 dt {} lc rgb '#{}'", 1 + series.colour / kPalette.size() % 4, colour);
    case Series::kFit:
      return is_text ? "lines lt 1" : "lines lw 1.3 lc rgb '#111111'";
    case Series::kGuide:
      return is_text ? "lines lt 0" : "lines lw 1.1 dt 2 lc rgb '#707070'";
    case Series::kBand:
      return fmt::format("filledcurves fs transparent solid 0.25 noborder lc rgb '#{}'", colour);
    case Series::kFloorMarks:
      break;
  }
  return is_text ? "points pt 'x'" : fmt::format("points pt 2 ps 0.5 lc rgb '#{}'", colour);
}

std::string panel_script(const Panel& panel, Medium medium) {
  Extent x(panel.x.logarithmic), y(panel.y.logarithmic);
  bool has_floor = false;
  for (const Series& series : panel.series) {
    if (series.style == Series::kGuide) continue;
    x.include(series.x);
    has_floor = has_floor || (series.style == Series::kFloorMarks && !series.x.empty());
    // A band's lower edge may come as near to 0 as it likes.
    if (series.style != Series::kFloorMarks && (series.style != Series::kBand || !panel.y.logarithmic))
      y.include(series.y);
    y.include(series.y_high);
  }
  const bool is_blank = x.empty();
  x.pad(0.04, 0.04);
  y.pad(has_floor ? 0.12 : 0.05, 0.05);
  clear_key(panel, x, y);

  constexpr std::array kCorners{"top right", "top left", "bottom right", "bottom left"};
  std::string out = "reset\nset tics nomirror out scale 0.7, 0.35\nset border 3\n";
  if (medium != Medium::kTerminal) out += "set minussign\n";
  out += fmt::format("set title {} offset 0, -0.5\n", literal(panel.title));
  out += fmt::format("set key {} Left reverse samplen 1.6 spacing {} noenhanced\n", kCorners.at(panel.key),
                     medium == Medium::kSvg ? 1 : 1.15);
  out += x.settings('x', panel.x.label, medium) + y.settings('y', panel.y.label, medium);
  if (panel.shaded && medium != Medium::kTerminal) {
    out += fmt::format("set object rect from {}, graph 0 to {}, graph 1 behind fc rgb '#EFEFEF' fs solid noborder\n",
                       panel.shaded->first, panel.shaded->second);
  }
  if (is_blank)
    return out +
           fmt::format("unset tics\nset label {} at graph 0.5, 0.5 center\nplot NaN notitle\n", literal(panel.remark));

  std::vector<std::string> clauses;
  std::string data;
  for (const Series& series : panel.series) {
    const bool is_band = series.style == Series::kBand;
    if (is_band && medium == Medium::kTerminal) continue;
    const std::size_t before = data.size();
    for (std::size_t i = 0; i < series.x.size(); ++i) {
      double value = series.style == Series::kFloorMarks ? y.at(0.035) : series.y[i];
      if (is_band && !y.shows(value)) value = y.at(0);
      const double high = is_band ? series.y_high[i] : value;
      if (x.shows(series.x[i]) && y.shows(value) && y.shows(high))
        data += fmt::format("{} {} {}\n", series.x[i], value, high);
    }
    if (data.size() == before) continue;
    data += "e\n";
    clauses.push_back(fmt::format("'-' using 1:2{} with {} title {}", is_band ? ":3" : "", style_of(series, medium),
                                  literal(series.label)));
  }
  if (clauses.empty()) clauses.emplace_back("NaN notitle");
  return out + fmt::format("set clip two\nplot {}\n{}", fmt::join(clauses, ", "), data);
}

std::string terminal_for(Medium medium, double width, double height) {
  switch (medium) {
    case Medium::kTerminal:
      return "dumb size 79, 26 nofeed noenhanced";
    case Medium::kSvg:
      return fmt::format("svg size {:.0f}, {:.0f} font 'sans-serif,12' background 'white'", 100 * width, 100 * height);
    case Medium::kPng:
      return fmt::format(
          "pngcairo size {:.0f}, {:.0f} font 'sans,9' fontscale 2.6 linewidth 2.4 pointscale 3 dashlength 0.9",
          250 * width, 250 * height);
    case Medium::kPdf:
      break;
  }
  return fmt::format("pdfcairo size {}in, {}in font 'sans,9' fontscale 0.7 pointscale 0.8", width, height);
}

}  // namespace

std::string gnuplot_script(const Figure& figure, Medium medium) {
  const std::size_t count = figure.panels.size(), columns = count == 4 ? 2 : std::min<std::size_t>(count, 3),
                    rows = (count + columns - 1) / columns;
  const double width = static_cast<double>(columns) * kPanelWidth + (count == 1 ? 1 : 0);
  const double height = static_cast<double>(rows) * kPanelHeight + (figure.title.empty() ? 0 : 0.2);
  std::string out = fmt::format("set encoding utf8\nset terminal {}\n", terminal_for(medium, width, height));
  if (medium != Medium::kTerminal) {
    out += fmt::format("set multiplot layout {}, {} {}\n", rows, columns,
                       figure.title.empty() ? "" : "title " + literal(figure.title));
  }
  for (const Panel& panel : figure.panels) out += panel_script(panel, medium);
  return out + "unset multiplot\n";
}

}  // namespace wordlaws
