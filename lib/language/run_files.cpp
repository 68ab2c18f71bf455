#include "language/run_files.h"

#include <fmt/core.h>

#include <filesystem>

#include "core/parse.h"
#include "io/lines.h"

namespace wordlaws {

std::vector<Json> RunFiles::read_log() const {
  std::vector<Json> entries;
  if (!std::filesystem::exists(log())) return entries;
  const std::string text = read_file(log());
  const auto lines = split(text, '\n');
  for (std::size_t i = 0; i + 1 < lines.size(); ++i) {
    try {
      entries.push_back(Json::parse(lines[i]));
      entries.back()["step"].count();
    } catch (const Error& error) {
      throw Error(fmt::format("{}:{}: {}; remove the line", log(), i + 1, error.what()));
    }
  }
  return entries;
}

}  // namespace wordlaws
