#include "report/curves.h"

#include <fmt/format.h>

namespace wordlaws {

Figure learning_curves(const std::vector<Json>& log) {
  struct Quantity {
    std::string key, label;
  };
  Figure figure;
  for (const auto& [key, label] :
       {Quantity{"accuracy", "accuracy"}, {"length", "message length"}, {"log_prior", "log P(m)"}, {"beta", "β"}}) {
    Panel panel{"", {"step"}, {label}, key == "length" ? Panel::kTopRight : Panel::kBottomRight};
    std::size_t colour = 0;
    for (const std::string part : {"train", "test", "weighted", "top_tenth", ""}) {
      Series line(log.size() > 1 ? Series::kLine : Series::kPoints, part == "top_tenth" ? "commonest tenth" : part,
                  colour++);
      for (const Json& entry : log) {
        if (const Json* value = entry.find(part.empty() ? key : fmt::format("{}_{}", part, key)))
          line.add(entry["step"].real(), value->real());
      }
      if (!line.x.empty()) panel.series.push_back(std::move(line));
    }
    if (!panel.series.empty()) figure.panels.push_back(std::move(panel));
  }
  return figure;
}

}  // namespace wordlaws
