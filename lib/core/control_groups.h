// The limits that a container or a batch scheduler sets on this process, which may stand on any ancestor of its control
// group. Control groups come in two versions, each with its own files. Where there is no limit, it is infinite.
#pragma once

#include <string>

namespace wordlaws {

struct ControlGroups {
  std::string membership = "/proc/self/cgroup", root = "/sys/fs/cgroup";
};

// It is in bytes. A version whose file has no name has no such limit.
double memory_limit(const char* old_file, const char* new_file);
// It is in cores, and need not be whole.
double processor_quota(const ControlGroups& groups = {});

}  // namespace wordlaws
