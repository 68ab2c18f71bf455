// Which files make each row of a comparison.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace wordlaws {

struct TextGroup {
  std::string name;
  std::vector<std::string> paths;
  std::map<std::string, std::string> encodings{};              // They are by path.
  std::vector<std::pair<std::string, std::string>> carried{};  // These are a manifest's other columns.
};

// It is a table with the columns path, and optionally group, encoding and any others whose names are not reserved.
// Paths are relative to it. If `by` is not empty, that column takes the place of the one called group.
std::vector<TextGroup> read_manifest(const std::string& path, const std::string& by,
                                     const std::function<bool(std::string_view)>& is_reserved);

// The file has one path a line.
std::vector<std::string> read_path_list(const std::string& path);

}  // namespace wordlaws
