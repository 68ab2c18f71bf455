// The files of a run directory.
#pragma once

#include <string>
#include <vector>

#include "io/json.h"
#include "runs/settings.h"

namespace wordlaws {

struct RunFiles {
  std::string folder;

  std::string settings() const { return folder + "/settings.conf"; }
  std::string log() const { return folder + "/log.jsonl"; }
  std::string checkpoint() const { return folder + "/checkpoint.safetensors"; }
  std::string language() const { return folder + "/language.tsv"; }
  std::string language_at(std::uint64_t step) const { return folder + "/language-" + std::to_string(step) + ".tsv"; }

  Settings read_settings() const;
  // Returns the steps of the language tables that --dump-every left, in order.
  std::vector<std::uint64_t> dumped_steps() const;
  // The whole lines of the log: a killed run may leave part of one.
  std::vector<Json> read_log() const;
};

// Replaces each directory that has run directories below it by those, in the order of their names.
std::vector<std::string> with_runs_below(const std::vector<std::string>& paths);

}  // namespace wordlaws
