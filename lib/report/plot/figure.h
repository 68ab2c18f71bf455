// A figure as data. Labels are literal text, whatever characters they hold.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace wordlaws {

struct Series {
  enum Style {
    kPoints,
    kLine,
    kFit,    // It is a dark line over the points.
    kGuide,  // It is a dashed grey line, which does not widen the axes.
    kBand,   // It is shaded from y to y_high.
    kMarkedLine,
    kFloorMarks  // They stand at the foot of the panel, for an x whose y the axis cannot show.
  };
  Style style = kPoints;
  std::string label;  // If it is empty, the series is not in the key.
  std::size_t colour = 0;
  std::vector<double> x, y, y_high;
  // Points may have bars of so much to either side, and names, which may be fewer than they.
  std::vector<double> x_error, y_error;
  std::vector<std::string> names;

  Series(Style kind, std::string name, std::size_t palette_index = 0)
      : style(kind), label(std::move(name)), colour(palette_index) {}
  bool has_bars() const { return !x_error.empty() || !y_error.empty(); }
  void add(double at, double value) {
    x.push_back(at);
    y.push_back(value);
  }
  void add(double at, double low, double high) {
    add(at, low);
    y_high.push_back(high);
  }
};

struct Axis {
  std::string label;
  bool logarithmic = false;
  std::vector<std::string> categories{};  // If there are any, they stand at 0, 1 and so on.
};

struct Panel {
  enum Corner { kTopRight, kTopLeft, kBottomRight, kBottomLeft };
  std::string title;
  Axis x, y;
  Corner key = kTopRight;
  std::vector<Series> series{};
  std::optional<std::pair<double, double>> shaded{};  // It is a range of x.
  std::string remark{};                               // It is shown in a panel that has no points.
};

struct Figure {
  std::vector<Panel> panels;  // They are drawn up to three a row.
  std::string title{};
  std::optional<std::pair<double, double>> size{};  // It is in inches. Without it, it follows from the panels.
};

}  // namespace wordlaws
