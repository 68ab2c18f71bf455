#include "report/plot/layout.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace wordlaws {
namespace {

// Lengthens the y axis until no point lies under the key.
void clear_key(const Panel& panel, const Extent& x, Extent& y) {
  const double type_size = has_long_key(panel) ? 0.75 : 1;
  double width = 0, height = 0.06;  // They are shares of the panel.
  for (const Series& series : panel.series) {
    if (series.label.empty() || series.x.empty()) continue;
    width = std::max(width, 0.2 + 0.028 * type_size * static_cast<double>(series.label.size()));
    height = std::min(0.65, height + 0.095 * type_size);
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

struct Box {
  double left, bottom, right, top;

  double overlap(const Box& other) const {
    return std::max(0.0, std::min(right, other.right) - std::max(left, other.left)) *
           std::max(0.0, std::min(top, other.top) - std::max(bottom, other.bottom));
  }
};

// Returns the place beside a point where a name of this width covers least, and does not leave the panel.
Box best_place(double x, double y, double width, const std::vector<Box>& taken) {
  constexpr double kHeight = 0.048, kGap = 0.016;
  const double right = x + kGap, left = x - kGap - width, above = y + kGap / 2, below = y - kGap / 2 - kHeight;
  const std::array<std::pair<double, double>, 8> corners{{{right, y - kHeight / 2},
                                                          {left, y - kHeight / 2},
                                                          {right, above},
                                                          {left, above},
                                                          {right, below},
                                                          {left, below},
                                                          {x - width / 2, y + kGap},
                                                          {x - width / 2, y - kGap - kHeight}}};
  Box best{};
  double least = HUGE_VAL;
  for (const auto& [across, up] : corners) {
    const Box box{across, up, across + width, up + kHeight};
    double covered = 2 * (width * kHeight - box.overlap({0, 0, 1.04, 1.04}));
    for (const Box& other : taken) covered += box.overlap(other);
    if (covered > least - 1e-9) continue;
    least = covered;
    best = box;
  }
  return best;
}

std::vector<PlacedName> place_names(const Panel& panel, const Extent& x, const Extent& y) {
  constexpr double kRadius = 0.014, kLetterWidth = 0.021;
  std::vector<Box> taken;
  for (const Series& series : panel.series) {
    for (std::size_t i = 0; i < series.names.size(); ++i) {
      const double across = x.share_of(series.x[i]), up = y.share_of(series.y[i]);
      taken.push_back({across - kRadius, up - kRadius, across + kRadius, up + kRadius});
    }
  }
  std::vector<PlacedName> placed;
  for (const Series& series : panel.series) {
    for (std::size_t i = 0; i < series.names.size(); ++i) {
      const std::string& name = series.names[i];
      const auto letters = std::count_if(name.begin(), name.end(), [](char c) { return (c & 0xC0) != 0x80; });
      const Box box = best_place(x.share_of(series.x[i]), y.share_of(series.y[i]),
                                 kLetterWidth * static_cast<double>(letters), taken);
      taken.push_back(box);
      placed.push_back({name, box.left, (box.bottom + box.top) / 2, series.colour});
    }
  }
  return placed;
}

}  // namespace

bool has_long_key(const Panel& panel) {
  const auto is_listed = [](const Series& series) { return !series.label.empty() && !series.x.empty(); };
  return std::count_if(panel.series.begin(), panel.series.end(), is_listed) > 4;
}

bool Extent::shows(double value) const { return std::isfinite(value) && (!logarithmic_ || value > 0); }

void Extent::include(const std::vector<double>& values, const std::vector<double>& errors) {
  for (std::size_t i = 0; i < values.size(); ++i) {
    const double error = i < errors.size() ? errors[i] : 0;
    for (const double value : {values[i] - error, values[i] + error}) {
      if (!shows(value)) continue;
      low_ = std::min(low_, logarithmic_ ? std::log10(value) : value);
      high_ = std::max(high_, logarithmic_ ? std::log10(value) : value);
    }
  }
}

void Extent::pad(double below, double above) {
  constexpr double kFewestDecades = 0.75;  // They hold two of the ticks 1, 2 and 5.
  if (empty()) low_ = high_ = 0;
  const double least = logarithmic_ ? kFewestDecades : high_ > low_ ? 0 : std::max(1.0, std::abs(high_));
  const double missing = std::max(0.0, least - (high_ - low_)), length = high_ - low_ + missing;
  low_ -= missing / 2 + below * length;
  high_ += missing / 2 + above * length;
}

double Extent::at(double share) const {
  const double position = low_ + share * (high_ - low_);
  return logarithmic_ ? std::pow(10.0, position) : position;
}

double Extent::share_of(double value) const {
  return ((logarithmic_ ? std::log10(value) : value) - low_) / (high_ - low_);
}

double Extent::linear_step() const {
  const double rough = (high_ - low_) / 5, unit = std::pow(10.0, std::floor(std::log10(rough)));
  return unit * (rough > 5 * unit ? 10 : rough > 2 * unit ? 5 : 2);
}

std::vector<Tick> Extent::logarithmic_ticks() const {
  const auto step = static_cast<int>(std::ceil((high_ - low_) / 8));
  const bool has_two_powers = std::floor(high_) > std::ceil(low_);
  std::vector<Tick> ticks;
  for (auto decade = static_cast<int>(std::floor(low_)); decade <= high_; ++decade) {
    for (int digit = 1; digit < (step > 1 ? 2 : 10); ++digit) {
      Tick tick{digit * std::pow(10.0, decade), Tick::kMinor};
      if (has_two_powers && digit == 1 && decade % step == 0) tick.label = Tick::kPowerOfTen;
      if (!has_two_powers && 10 % digit == 0) tick.label = Tick::kPlain;
      if (share_of(tick.value) >= 0 && share_of(tick.value) <= 1) ticks.push_back(tick);
    }
  }
  return ticks;
}

PanelLayout::PanelLayout(const Panel& panel) : x(panel.x.logarithmic), y(panel.y.logarithmic) {
  bool has_floor = false;
  for (const Series& series : panel.series) {
    if (series.style == Series::kGuide) continue;
    x.include(series.x, series.x_error);
    has_floor = has_floor || (series.style == Series::kFloorMarks && !series.x.empty());
    // A band's lower edge may come as near to 0 as it likes.
    if (series.style != Series::kFloorMarks && (series.style != Series::kBand || !panel.y.logarithmic))
      y.include(series.y, series.y_error);
    y.include(series.y_high);
  }
  if (!panel.y.categories.empty()) y.include({-0.5, static_cast<double>(panel.y.categories.size()) - 0.5});
  is_blank = x.empty();
  x.pad(0.04, 0.04);
  y.pad(has_floor ? 0.12 : 0.05, 0.05);
  clear_key(panel, x, y);
  names = place_names(panel, x, y);
}

}  // namespace wordlaws
