#include "cli/outputs.h"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <map>
#include <optional>

namespace wordlaws {
namespace {

using FileIdentity = std::pair<dev_t, ino_t>;

// Only a regular file has one, since a terminal or a device may well be both read and written.
std::optional<FileIdentity> identity_of(const std::string& path, int descriptor_of_dash) {
  struct stat facts{};
  const int status = path == "-" ? fstat(descriptor_of_dash, &facts) : stat(path.c_str(), &facts);
  if (status != 0 || !S_ISREG(facts.st_mode)) return std::nullopt;
  return FileIdentity{facts.st_dev, facts.st_ino};
}

std::map<FileIdentity, std::string>& outputs() {
  static std::map<FileIdentity, std::string> all = [] {
    std::map<FileIdentity, std::string> standard;
    if (const auto identity = identity_of("-", STDOUT_FILENO)) standard[*identity] = "standard output";
    return standard;
  }();
  return all;
}

}  // namespace

void declare_output(const std::string& option, const std::string& path) {
  const auto identity = path != "-" ? identity_of(path, STDOUT_FILENO) : std::nullopt;
  if (!identity) return;
  const auto [entry, is_new] = outputs().try_emplace(*identity, "the file of " + option);
  if (!is_new)
    throw OutputIsInput(fmt::format("{} is the file of {} and also {}; choose another", path, option, entry->second));
}

void refuse_if_output(const std::string& input) {
  const auto identity = outputs().empty() ? std::nullopt : identity_of(input, STDIN_FILENO);
  if (!identity || !outputs().contains(*identity)) return;
  throw OutputIsInput(fmt::format("{} is an input and also {}; write somewhere else",
                                  input == "-" ? "standard input" : input, outputs().at(*identity)));
}

}  // namespace wordlaws
