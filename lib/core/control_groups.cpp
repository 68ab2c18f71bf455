#include "core/control_groups.h"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>

#include "core/parse.h"

namespace wordlaws {
namespace {

// Returns the least that `limit_in(folder, is_old)` gives for the controller's groups and their ancestors.
template <class Limit>
double least_limit(const ControlGroups& groups, std::string_view controller, const Limit& limit_in) {
  double least = HUGE_VAL;
  std::ifstream membership(groups.membership);
  for (std::string line; std::getline(membership, line);) {
    const auto fields = split(line, ':');
    if (fields.size() < 3) continue;
    const auto controllers = split(fields[1], ',');
    const bool is_old = std::ranges::contains(controllers, controller);
    if (!is_old && !line.starts_with("0::/")) continue;
    std::filesystem::path folder = std::filesystem::path(groups.root) / (is_old ? controller : "");
    for (const auto& part : "." / std::filesystem::path(line.substr(line.find('/') + 1)))
      least = std::min(least, limit_in(folder /= part, is_old));
  }
  return least;
}

}  // namespace

double memory_limit(const char* old_file, const char* new_file) {
  return least_limit({}, "memory", [&](const std::filesystem::path& folder, bool is_old) {
    double stated = 0;
    return std::ifstream(folder / (is_old ? old_file : new_file)) >> stated ? stated : HUGE_VAL;
  });
}

double processor_quota(const ControlGroups& groups) {
  return least_limit(groups, "cpu", [](const std::filesystem::path& folder, bool is_old) {
    double quota = 0, period = 0;
    if (is_old) {
      std::ifstream(folder / "cpu.cfs_quota_us") >> quota;
      std::ifstream(folder / "cpu.cfs_period_us") >> period;
    } else {
      std::ifstream(folder / "cpu.max") >> quota >> period;
    }
    return quota > 0 && period > 0 ? quota / period : HUGE_VAL;
  });
}

}  // namespace wordlaws
