#include "report/study_figures.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "core/error.h"
#include "report/panels.h"

namespace wordlaws {
namespace {

constexpr std::size_t kMostOverlaid = 8, kMostNamedPoints = 40, kMostColours = 16, kLongestName = 24;

// A name's end tells most.
std::string cut_to_fit(const std::string& name, std::size_t from = 0) {
  from = std::max(from, name.size() - std::min(name.size(), kLongestName));
  while (from > 0 && (name[from] & 0xC0) == 0x80) ++from;
  return (from > 0 ? "…" : "") + name.substr(from);
}

// Returns the size of the whole words with which all the names begin, if there are several and any is too long.
std::size_t needless_beginning(const Study& study) {
  if (study.texts.size() < 2) return 0;
  std::string_view shared = study.texts[0].name;
  bool is_too_long = false;
  for (const TextStudy& text : study.texts) {
    while (!text.name.starts_with(shared)) shared.remove_suffix(1);
    is_too_long = is_too_long || text.name.size() > kLongestName;
  }
  const std::size_t separator = shared.find_last_of("-_ /");
  return is_too_long && separator != std::string_view::npos ? separator + 1 : 0;
}

std::vector<std::string> short_names(const Study& study) {
  const std::size_t from = needless_beginning(study);
  std::vector<std::string> names;
  names.reserve(study.texts.size());
  for (const TextStudy& text : study.texts) names.push_back(cut_to_fit(text.name, from));
  return names;
}

void add_band(Panel& panel, const Curve& curve, const Control& control, std::size_t number,
              const std::vector<BandPoint>& points) {
  if (control.model.is_shuffle() && !curve.style->depends_on_order) return;
  Series band(Series::kBand, has_room_for_key(curve) ? control.model.name : "", 1 + number);
  for (const auto& [x, low, high] : points) band.add(x, low, high);
  const auto in_front = std::find_if(panel.series.begin(), panel.series.end(),
                                     [](const Series& other) { return other.style != Series::kBand; });
  panel.series.insert(in_front, std::move(band));
  if (!curve.style->is_noisy()) panel.shaded.reset();
  if (has_room_for_key(curve)) panel.key = Panel::kTopLeft;
}

Figure text_figure(const TextStudy& text) {
  const std::vector<Curve>& curves = text.measured.curves;
  Figure figure = curves_figure(curves);
  for (std::size_t control = 0; control < text.controls.size(); ++control) {
    for (std::size_t i = 0; i < curves.size(); ++i)
      add_band(figure.panels[i], curves[i], text.controls[control], control, text.controls[control].bands[i]);
  }
  return figure;
}

// Noisy curves would hide one another, so each is drawn as its means over octaves.
void overlay_octaves(Panel& panel, const Curve& curve, std::size_t colour) {
  Series means(Series::kMarkedLine, "", colour), marks(Series::kFloorMarks, "", colour);
  for (std::uint64_t begin = 1; begin <= curve.last; begin *= 2) {
    const std::uint64_t last = std::min(curve.last, 2 * begin - 1);
    double sum = 0;
    for (std::uint64_t x = begin; x <= last; ++x) sum += curve.at(x).value_or(0);
    // The line breaks where the mean is not positive.
    if (sum <= 0) panel.series.push_back(std::exchange(means, {Series::kMarkedLine, "", colour}));
    (sum > 0 ? means : marks)
        .add(std::sqrt(static_cast<double>(begin * last)), sum / static_cast<double>(last - begin + 1));
  }
  const auto is_mark = [](const Series& series) { return series.style == Series::kFloorMarks && !series.x.empty(); };
  if (std::none_of(panel.series.begin(), panel.series.end(), is_mark)) marks.label = "mean ≤ 0";
  panel.y.label = fmt::format("{}, mean of an octave", curve.style->noisy_name);
  panel.series.insert(panel.series.end(), {means, marks});
}

void overlay(Panel& panel, const Curve& curve, const std::string& label, std::size_t colour) {
  if (curve.last == 0) return;
  if (curve.style->is_noisy()) return overlay_octaves(panel, curve, colour);
  Series& line = panel.series.emplace_back(std::move(curve_panel(curve).series[0]));
  line.style = Series::kLine;
  line.label = has_room_for_key(curve) ? label : "";
  line.colour = colour;
}

// It gives each text a colour, and each colour its entry in the key.
struct Colours {
  Colours(const Study& study, const FigureOptions& options) {
    const auto has = [&](std::string_view key) { return std::ranges::contains(study.label_columns, key); };
    if (!options.colour_by.empty() && !has(options.colour_by)) {
      throw UsageError(fmt::format("--colour-by: there is no column {}; choose among {}", in_quotes(options.colour_by),
                                   fmt::join(study.label_columns, ", ")));
    }
    const std::string key = options.colour_by.empty() && has("document") ? "group" : options.colour_by;
    is_by_field = has(key);
    for (const TextStudy& text : study.texts) {
      const Json value = text.measured.summary.get(is_by_field ? key : "short");
      const auto* name = std::get_if<std::string>(&value.value());
      if (is_by_field) {
        add(name != nullptr ? cut_to_fit(*name) : value.is_null() ? "none" : value.dump());
      } else {
        add(!value.is_null() && value.boolean() ? "shorter than asked for" : "");
      }
    }
  }

  void add(const std::string& label) {
    const auto place = static_cast<std::size_t>(std::find(labels.begin(), labels.end(), label) - labels.begin());
    if (place == labels.size() && place < kMostColours) labels.push_back(place + 1 < kMostColours ? label : "others");
    of_text.push_back(std::min(place, kMostColours - 1));
  }

  std::vector<Series> empty_series(bool with_key) const {
    std::vector<Series> all;
    for (const std::string& label : labels) all.emplace_back(Series::kPoints, with_key ? label : "", all.size());
    return all;
  }

  bool is_by_field;
  std::vector<std::string> labels;
  std::vector<std::size_t> of_text;
};

Figure overlaid_figure(const Study& study, const Colours& colours) {
  Figure figure = curves_figure(study.texts[0].measured.curves);
  const std::vector<std::string> names = short_names(study);
  for (std::size_t law = 0; law < figure.panels.size(); ++law) {
    Panel& panel = figure.panels[law];
    panel.series.clear();
    panel.shaded.reset();
    std::vector<std::string> unused = colours.is_by_field ? colours.labels : names;
    for (std::size_t i = 0; i < names.size(); ++i) {
      const std::size_t colour = colours.is_by_field ? colours.of_text[i] : i;
      overlay(panel, study.texts[i].measured.curves[law], std::exchange(unused[colour], ""), colour);
    }
  }
  return figure;
}

Figure rows_figure(const Study& study) {
  Figure figure;
  const std::vector<std::string> names = short_names(study);
  for (std::size_t i = 0; i < names.size(); ++i) {
    for (Panel& panel : text_figure(study.texts[i]).panels) {
      panel.title = names[i];
      figure.panels.push_back(std::move(panel));
    }
  }
  return figure;
}

Axis axis_of(const Study& study, std::string_view key) {
  const auto found = std::find_if(study.statistics.begin(), study.statistics.end(),
                                  [&](const Statistic& each) { return each.key == key; });
  const auto is_shorter = [](const TextStudy& a, const TextStudy& b) {
    return a.measured.summary.get("tokens").count() < b.measured.summary.get("tokens").count();
  };
  const auto [shortest, longest] = std::minmax_element(study.texts.begin(), study.texts.end(), is_shorter);
  const std::uint64_t most = longest->measured.summary.get("tokens").count();
  const bool are_wide = most >= 100'000 || most > 5 * shortest->measured.summary.get("tokens").count();
  return {std::string(found->label), /*logarithmic=*/key == "tokens" && are_wide};
}

double error_of(const Summary& row, std::string_view key) {
  const Json error = row.get(error_key(key));
  return error.is_null() ? 0 : error.real();
}

// Returns the pairs of statistics to set against each other. Where most texts are too short for the laws, those of
// the further measures that most of them have take their place.
std::vector<std::pair<std::string_view, std::string_view>> scattered_pairs(const Study& study) {
  const auto most_have = [&](std::string_view key) {
    const auto has = [&](const TextStudy& text) { return !text.measured.summary.get(key).is_null(); };
    return 2 * static_cast<std::size_t>(std::count_if(study.texts.begin(), study.texts.end(), has)) >
           study.texts.size();
  };
  std::vector<std::pair<std::string_view, std::string_view>> pairs{
      {"zipf_exponent", "heaps_exponent"}, {"acf_1", "d"},     {"tokens", "heaps_exponent"}, {"mattr", "mtld"},
      {"entropy", "hapax_share"},          {"tokens", "types"}};
  std::erase_if(pairs, [&](const auto& pair) {
    return pair.second != "types" && !(most_have(pair.first) && most_have(pair.second));
  });
  pairs.resize(std::min<std::size_t>(pairs.size(), 3));
  return pairs;
}

Figure scattered_figure(const Study& study, const Colours& colours) {
  Figure figure;
  const std::vector<std::string> names = short_names(study);
  const bool are_named = names.size() <= kMostNamedPoints;
  const bool has_errors = are_named && study.has_errors;
  for (const auto& [x, y] : scattered_pairs(study)) {
    Panel panel{"", axis_of(study, x), axis_of(study, y)};
    panel.series = colours.empty_series(/*with_key=*/figure.panels.empty());
    std::size_t drawn = 0;
    for (std::size_t i = 0; i < names.size(); ++i) {
      const Summary& row = study.texts[i].measured.summary;
      if (row.get(x).is_null() || row.get(y).is_null()) continue;
      Series& points = panel.series[colours.of_text[i]];
      points.add(row.get(x).real(), row.get(y).real());
      ++drawn;
      if (are_named) points.names.push_back(names[i]);
      if (!has_errors) continue;
      points.x_error.push_back(error_of(row, x));
      points.y_error.push_back(error_of(row, y));
    }
    panel.title = fmt::format("{} of {} texts", drawn, names.size());
    figure.panels.push_back(panel);
  }
  return figure;
}

}  // namespace

Arrangement arrangement_for(const Study& study, Arrangement wanted) {
  const std::size_t count = study.texts.size();
  if (wanted == Arrangement::kAuto) {
    if (!study.texts[0].controls.empty() && count <= kMostOverlaid) return Arrangement::kRows;
    return count <= kMostOverlaid ? Arrangement::kOverlay : Arrangement::kScatter;
  }
  if (wanted != Arrangement::kScatter && count > kMostCurves)
    throw Error(fmt::format("the curves of at most {} rows can be drawn, and there are {}; use --layout scatter",
                            kMostCurves, count));
  return wanted;
}

Figure study_figure(const Study& study, const FigureOptions& options) {
  const Colours colours(study, options);
  if (study.texts.size() == 1 && options.layout == Arrangement::kAuto) return text_figure(study.texts[0]);
  const Arrangement layout = arrangement_for(study, options.layout);
  if (layout == Arrangement::kRows) return rows_figure(study);
  return layout == Arrangement::kOverlay ? overlaid_figure(study, colours) : scattered_figure(study, colours);
}

Figure statistics_figure(const Study& study, const FigureOptions& options) {
  const Colours colours(study, options);
  std::vector<std::string> names = short_names(study);
  std::reverse(names.begin(), names.end());
  const bool has_own_colours = !colours.is_by_field && names.size() <= kMostOverlaid;
  Figure figure;
  for (const Statistic& statistic : study.statistics) {
    if (!statistic.is_compared) continue;
    Panel panel{std::string(statistic.label), {""}, {"", false, names}};
    for (std::size_t i = 0; i < names.size(); ++i) {
      const Summary& row = study.texts[i].measured.summary;
      if (row.get(statistic.key).is_null()) continue;
      Series& points = panel.series.emplace_back(Series::kPoints, "", has_own_colours ? i : colours.of_text[i]);
      points.add(row.get(statistic.key).real(), static_cast<double>(names.size() - 1 - i));
      points.x_error.push_back(error_of(row, statistic.key));
    }
    if (!panel.series.empty()) figure.panels.push_back(std::move(panel));
  }
  return figure;
}

}  // namespace wordlaws
