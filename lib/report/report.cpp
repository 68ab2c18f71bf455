#include "report/report.h"

#include <fmt/format.h>

#include "core/notify.h"
#include "io/output.h"
#include "plot/draw.h"

namespace wordlaws {

void Summary::set_fit(const std::string& key, const std::string& prefix, const Estimate<PowerLaw>& fit, double sign) {
  constexpr double kPoorFit = 0.95;
  const auto& law = fit.value;
  set(key, law ? Json(sign * law->slope) : Json());
  set(prefix + "_fit", law ? Json(Json::Array{law->from, law->to}) : Json());
  set(prefix + "_r2", law ? Json(law->r2) : Json());
  if (!law) {
    remark(key, fit.reason);
  } else if (!law->r2) {
    remark(prefix + "_r2", "the fitted values are all equal");
  } else if (*law->r2 < kPoorFit) {
    remark(key, fmt::format("R² is {:.3f}, under {}: a straight line fits loosely, so look at the figure", *law->r2,
                            kPoorFit));
  }
}

void Summary::keep_only(const std::vector<std::string>& keys) {
  std::erase_if(values_,
                [&](const auto& member) { return std::find(keys.begin(), keys.end(), member.first) == keys.end(); });
  values_.shrink_to_fit();
  notes_ = Json::Object();
}

Json Summary::get(std::string_view key) const {
  const auto found =
      std::find_if(values_.begin(), values_.end(), [&](const auto& member) { return member.first == key; });
  return found == values_.end() ? Json() : found->second;
}

Json Summary::json(bool with_version) && {
  Json::Object members = std::move(values_);
  members.emplace_back("notes", std::move(notes_));
  if (with_version) members.emplace_back("version", WORDLAWS_VERSION);
  members.shrink_to_fit();
  return {std::move(members)};
}

void Summary::tell_notes(std::string_view prefix) const {
  std::vector<std::string_view> keys;  // of consecutive notes that say the same
  for (std::size_t i = 0; i < notes_.size(); ++i) {
    keys.emplace_back(notes_[i].first);
    const std::string& text = notes_[i].second.string();
    if (i + 1 < notes_.size() && notes_[i + 1].second.string() == text) continue;
    note(fmt::format("{}{}: {}", prefix, fmt::join(keys, ", "), text));
    keys.clear();
  }
}

Table summary_table(std::vector<Summary> rows, const std::vector<std::string>& figures,
                    const std::vector<std::string>& labels) {
  Table table{figures, rows.size(), nullptr};
  table.columns.insert(table.columns.end(), labels.begin(), labels.end());
  table.write_row = [rows = std::move(rows), columns = table.columns](std::size_t row, RowWriter& out) {
    for (const std::string& column : columns) out.cell(rows[row].get(column));
  };
  return table;
}

Summary summary_of_rows(const std::string& key, std::vector<Summary> rows) {
  Json::Array items;
  for (Summary& row : rows) items.push_back(std::move(row).json(/*with_version=*/false));
  Summary summary;
  summary.set(key, std::move(items));
  return summary;
}

void publish(const Report& report, const OutputOptions& options) {
  if (!options.plot.empty()) draw(report.figure(), options.plot);
  if (options.summary) write_stdout(report.summary().json().dump() + "\n");
  if (options.wants_table()) write_table(report.table(), options.format, write_stdout);
}

}  // namespace wordlaws
