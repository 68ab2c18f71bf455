#include "core/memory.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <limits>
#include <string>

namespace wordlaws {

double available_memory() {
  double available = std::numeric_limits<double>::infinity(), figure = 0;
  std::ifstream system("/proc/meminfo"), groups("/proc/self/cgroup");
  for (std::string word; system >> word;) {
    if (word == "MemAvailable:" && system >> figure) available = 1024 * figure;
  }
  // A batch scheduler sets the limit on one of the group's ancestors.
  for (std::string line; std::getline(groups, line);) {
    if (!line.starts_with("0::/")) continue;
    std::filesystem::path group = "/sys/fs/cgroup";
    for (const auto& part : "." / std::filesystem::path(line.substr(4))) {
      if (std::ifstream((group /= part) / "memory.max") >> figure) available = std::min(available, figure);
    }
  }
  return available;
}

}  // namespace wordlaws
