// Which files make each row of a comparison.
#pragma once

#include <map>

#include "io/json.h"
#include "text/options.h"

namespace wordlaws {

struct TextGroup {
  std::string name;
  std::vector<std::string> paths;
  std::map<std::string, std::string> encodings{};              // by path
  std::vector<std::pair<std::string, std::string>> carried{};  // a manifest's other columns
};

// A table with the columns path, and optionally group, encoding and any others. Paths are relative to it.
std::vector<TextGroup> read_manifest(const std::string& path);

// One path a line.
std::vector<std::string> read_path_list(const std::string& path);

}  // namespace wordlaws
