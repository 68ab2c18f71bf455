#include "stats/summary.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/context.h"

namespace wordlaws {

void Summary::set(const std::string& key, const Estimate<Interval>& estimate) {
  set(key, estimate.value ? Json(Json::Array{estimate.value->low, estimate.value->high}) : Json());
  if (!estimate.value) remark(key, estimate.reason);
}

void Summary::set_fit(const std::string& key, const std::string& prefix, const Estimate<PowerLaw>& fit, double sign,
                      Scatter scatter) {
  constexpr double kPoorFit = 0.95;
  const auto& law = fit.value;
  set(key, law ? Json(sign * law->slope) : Json());
  set(prefix + "_fit", law ? Json(Json::Array{law->from, law->to}) : Json());
  set(prefix + "_r2", law ? Json(law->r2) : Json());
  if (!law) {
    remark(key, fit.reason);
  } else if (!law->r2) {
    remark(prefix + "_r2", "the fitted values are all equal");
  } else if (*law->r2 < kPoorFit && scatter == Scatter::kUnexpected) {
    remark(key, fmt::format("R² is {:.3f}, under {}: a straight line fits loosely, so look at the figure", *law->r2,
                            kPoorFit));
  }
}

void Summary::append(const Summary& other) {
  values_.insert(values_.end(), other.values_.begin(), other.values_.end());
  notes_.insert(notes_.end(), other.notes_.begin(), other.notes_.end());
}

void Summary::keep_only(const std::vector<std::string>& keys) {
  std::erase_if(values_, [&](const auto& member) { return !std::ranges::contains(keys, member.first); });
  values_.shrink_to_fit();
  notes_ = Json::Object();
}

Json Summary::get(std::string_view key) const {
  const auto found =
      std::find_if(values_.begin(), values_.end(), [&](const auto& member) { return member.first == key; });
  return found == values_.end() ? Json() : found->second;
}

std::string Summary::note_on(std::string_view key) const {
  const auto found =
      std::find_if(notes_.begin(), notes_.end(), [&](const auto& member) { return member.first == key; });
  return found == notes_.end() ? "" : found->second.string();
}

Json Summary::json(bool with_version) && {
  Json::Object members = std::move(values_);
  members.emplace_back("notes", std::move(notes_));
  if (with_version) members.emplace_back("version", WORDLAWS_VERSION);
  members.shrink_to_fit();
  return {std::move(members)};
}

void Summary::tell_notes() const {
  std::vector<std::string_view> keys;  // These are of consecutive notes that say the same.
  for (std::size_t i = 0; i < notes_.size(); ++i) {
    keys.emplace_back(notes_[i].first);
    const std::string& text = notes_[i].second.string();
    if (i + 1 < notes_.size() && notes_[i + 1].second.string() == text) continue;
    note(fmt::format("{}: {}", fmt::join(keys, ", "), text));
    keys.clear();
  }
}

}  // namespace wordlaws
