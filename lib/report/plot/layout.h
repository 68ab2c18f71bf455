// Where things go within a panel: the ranges and ticks of its axes, and the names of its points.
#pragma once

#include <limits>

#include "report/plot/figure.h"

namespace wordlaws {

struct Tick {
  double value;
  enum { kMinor, kPlain, kPowerOfTen } label;
};

// This is an axis's range, in which positions are shares of its length.
class Extent {
 public:
  explicit Extent(bool logarithmic) : logarithmic_(logarithmic) {}

  bool shows(double value) const;
  // Widens it to the values, and to their bars if they have any.
  void include(const std::vector<double>& values, const std::vector<double>& errors = {});
  bool empty() const { return low_ > high_; }
  void pad(double below, double above);

  double at(double share) const;
  double share_of(double value) const;

  // For a linear axis, it leaves few enough ticks that their labels never touch.
  double linear_step() const;
  // For a logarithmic one, at least two have labels.
  std::vector<Tick> logarithmic_ticks() const;

 private:
  bool logarithmic_;
  double low_ = std::numeric_limits<double>::infinity(), high_ = -low_;
};

struct PlacedName {
  std::string_view text;
  double x, y;  // Its left end is here, as shares of the panel.
  std::size_t colour;
};

// A long key is set in smaller type.
bool has_long_key(const Panel& panel);

struct PanelLayout {
  explicit PanelLayout(const Panel& panel);

  Extent x, y;
  bool is_blank = false;
  std::vector<PlacedName> names;  // They refer to the panel.
};

}  // namespace wordlaws
