#include "report/plot/script.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>

#include "io/encoding.h"
#include "report/plot/layout.h"

namespace wordlaws {
namespace {

// These are Okabe and Ito's colours, which colour-blind readers can tell apart, and one more.
constexpr std::array kPalette{"D55E00", "0072B2", "009E73", "CC79A7", "E69F00", "56B4E9", "6A3D9A", "7F7F7F"};
constexpr std::array kShapes{7, 9, 5, 13};               // They tell series apart once the colours have run out.
constexpr double kPanelWidth = 3.5, kPanelHeight = 3.2;  // They are in inches.

// In single quotes gnuplot substitutes neither backquotes nor macros, and `noenhanced` turns its markup off.
// It misreads a doubled quote at the start of a string, so a straight quote is drawn as a curly one.
std::string in_single_quotes(std::string_view text) {
  std::string out = "'";
  for (const char c : printable(text)) out += c == '\'' ? "’" : std::string(1, c);
  // gnuplot puts labels in an SVG's CDATA sections as they are, so a word joiner must keep them from ending one.
  for (std::size_t at = 0; (at = out.find("]]>", at)) != std::string::npos;) out.insert(at + 2, "\u2060");
  return out + "'";
}

std::string literal(std::string_view text) { return in_single_quotes(text) + " noenhanced"; }

std::string tick_text(const Tick& tick, Medium medium) {
  if (tick.label == Tick::kMinor) return fmt::format("'' {:g} 1", tick.value);
  const bool is_power = tick.label == Tick::kPowerOfTen && medium != Medium::kTerminal;
  return fmt::format("'{}' {:g}", is_power ? "10^{%L}" : medium == Medium::kTerminal ? "%g" : "%h", tick.value);
}

// The ticks of a logarithmic axis are listed, since gnuplot's own choice differs between its versions.
std::string axis_script(char name, const Axis& axis, const Extent& extent, Medium medium) {
  std::string out =
      fmt::format("set {0}label {1}\nset {0}range [{2}:{3}]\n", name, literal(axis.label), extent.at(0), extent.at(1));
  std::vector<std::string> ticks;
  if (axis.logarithmic) {
    for (const Tick& tick : extent.logarithmic_ticks()) ticks.push_back(tick_text(tick, medium));
    return out + fmt::format("set logscale {0}\nset {0}tics ({1})\n", name, fmt::join(ticks, ", "));
  }
  if (axis.categories.empty())
    return out + fmt::format("set format {0} '%h'\nset {0}tics {1}\n", name, extent.linear_step());
  // A tick's label is a format, in which a percent sign is doubled.
  for (const std::string& category : axis.categories)
    ticks.push_back(fmt::format("{} {}", boost::replace_all_copy(in_single_quotes(category), "%", "%%"), ticks.size()));
  return out + fmt::format("set {}tics ({}) noenhanced\n", name, fmt::join(ticks, ", "));
}

std::string style_of(const Series& series, Medium medium) {
  const char* const colour = kPalette[series.colour % kPalette.size()];
  const bool is_text = medium == Medium::kTerminal;
  switch (series.style) {
    case Series::kPoints:
      return is_text ? fmt::format("points pt '{}'", "o+%@=&sv"[series.colour % 8])
                     : fmt::format("points pt {} ps {} lc rgb '#{}'",
                                   kShapes.at(series.colour / kPalette.size() % kShapes.size()),
                                   series.x.size() > 300  ? 0.26
                                   : series.x.size() > 30 ? 0.36
                                                          : 0.5,
                                   colour);
    case Series::kLine:
      return is_text ? "lines"
                     : fmt::format("lines lw 1.6 dt {} lc rgb '#{}'", 1 + series.colour / kPalette.size() % 4, colour);
    case Series::kMarkedLine:
      return is_text ? "lines" : fmt::format("linespoints lw 1.3 pt 7 ps 0.36 lc rgb '#{}'", colour);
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

// Returns a row for each point that can be shown: x, y, and a band's upper edge or the half-widths of the two bars.
std::string rows_of(const Series& series, const PanelLayout& layout) {
  const bool is_band = series.style == Series::kBand;
  const auto at = [](const std::vector<double>& errors, std::size_t i) { return i < errors.size() ? errors[i] : 0; };
  std::string rows;
  for (std::size_t i = 0; i < series.x.size(); ++i) {
    double value = series.style == Series::kFloorMarks ? layout.y.at(0.035) : series.y[i];
    if (is_band && !layout.y.shows(value)) value = layout.y.at(0);
    if (!layout.x.shows(series.x[i]) || !layout.y.shows(value) || (is_band && !layout.y.shows(series.y_high[i])))
      continue;
    rows += fmt::format("{} {}", series.x[i], value);
    if (is_band) rows += fmt::format(" {}", series.y_high[i]);
    if (series.has_bars()) rows += fmt::format(" {} {}", at(series.x_error, i), at(series.y_error, i));
    rows += '\n';
  }
  return rows;
}

// It holds the data of all panels, as named blocks, and the commands that draw them.
struct Script {
  std::string data, commands;
  std::size_t blocks = 0;
};

void add_plot_command(const Panel& panel, const PanelLayout& layout, Medium medium, Script& script) {
  std::vector<std::string> clauses;
  for (const Series& series : panel.series) {
    const bool is_band = series.style == Series::kBand;
    const std::string rows = rows_of(series, layout);
    if (rows.empty() || (is_band && medium == Medium::kTerminal)) continue;
    const std::string block = fmt::format("$data{}", ++script.blocks);
    script.data += fmt::format("{} << END\n{}END\n", block, rows);
    if (series.has_bars() && medium != Medium::kTerminal) {
      clauses.push_back(fmt::format("{} using 1:2:3:4 with xyerrorbars ps 0 lw 0.8 lc rgb '#60{}' notitle", block,
                                    kPalette[series.colour % kPalette.size()]));
    }
    clauses.push_back(fmt::format("{} using 1:2{} with {} title {}", block, is_band ? ":3" : "",
                                  style_of(series, medium), literal(series.label)));
  }
  if (clauses.empty()) clauses.emplace_back("NaN notitle");
  script.commands += fmt::format("set clip two\nset errorbars small\nplot {}\n", fmt::join(clauses, ", \\\n     "));
}

std::string small_type(Medium medium) {
  return medium == Medium::kTerminal ? "" : fmt::format(" font ',{}'", medium == Medium::kSvg ? 9 : 7);
}

void add_panel(const Panel& panel, Medium medium, Script& script) {
  const PanelLayout layout(panel);
  constexpr std::array kCorners{"top right", "top left", "bottom right", "bottom left"};
  std::string& out = script.commands;
  out += "\nreset\nset tics nomirror out scale 0.7, 0.35\nset border 3\n";
  if (medium != Medium::kTerminal) out += "set minussign\n";
  out += fmt::format("set title {} offset 0, -0.5\n", literal(panel.title));
  out += fmt::format("set key {} Left reverse samplen 1.6 spacing {} noenhanced\n", kCorners.at(panel.key),
                     medium == Medium::kSvg ? 1 : 1.15);
  if (has_long_key(panel)) out += "set key" + small_type(medium) + "\n";
  out += axis_script('x', panel.x, layout.x, medium) + axis_script('y', panel.y, layout.y, medium);
  if (panel.shaded && medium != Medium::kTerminal) {
    out += fmt::format("set object rect from {}, graph 0 to {}, graph 1 behind fc rgb '#EFEFEF' fs solid noborder\n",
                       panel.shaded->first, panel.shaded->second);
  }
  if (layout.is_blank) out += fmt::format("unset tics\nset label {} at graph 0.5, 0.5 center\n", literal(panel.remark));
  for (const PlacedName& name : layout.names) {
    out += fmt::format("set label {} at graph {:.4f}, {:.4f} left front", literal(name.text), name.x, name.y);
    out += small_type(medium) + "\n";
  }
  add_plot_command(panel, layout, medium, script);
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
  std::size_t categories = 0;
  for (const Panel& panel : figure.panels) categories = std::max(categories, panel.y.categories.size());
  const double panel_height = categories > 0 ? 0.9 + 0.19 * static_cast<double>(categories) : kPanelHeight;
  const auto [width, height] =
      figure.size.value_or(std::pair{static_cast<double>(columns) * kPanelWidth + (count == 1 ? 1 : 0),
                                     static_cast<double>(rows) * panel_height + (figure.title.empty() ? 0 : 0.2)});
  Script script;
  if (medium != Medium::kTerminal) {
    script.commands = fmt::format("\nset multiplot layout {}, {} {}\n", rows, columns,
                                  figure.title.empty() ? "" : "title " + literal(figure.title));
  }
  for (const Panel& panel : figure.panels) add_panel(panel, medium, script);
  return fmt::format("set encoding utf8\nset terminal {}\n\n{}{}unset multiplot\n", terminal_for(medium, width, height),
                     script.data, script.commands);
}

}  // namespace wordlaws
