#include "io/folders.h"

#include <algorithm>
#include <deque>
#include <set>
#include <vector>

#include "core/error.h"

namespace wordlaws {

namespace fs = std::filesystem;

void walk_folder(const fs::path& folder, const std::function<bool(const fs::directory_entry&)>& visit,
                 const std::function<bool(const fs::path&)>& matters) {
  std::set<fs::path> seen;
  // Links wait at the back, so that a folder which is also reached directly has its own name.
  std::deque<fs::directory_entry> waiting{fs::directory_entry(folder)};
  while (!waiting.empty()) {
    const fs::directory_entry current = std::move(waiting.front());
    waiting.pop_front();
    const bool is_top = seen.empty();
    if (!seen.insert(fs::canonical(current)).second || (!is_top && !visit(current))) continue;
    std::vector<fs::directory_entry> entries(fs::directory_iterator(current.path()), {});
    std::sort(entries.begin(), entries.end());
    for (const fs::directory_entry& entry : entries) {
      if (entry.path().filename().string().starts_with('.')) continue;
      if (std::error_code failure; !entry.exists(failure)) {
        if (matters(entry)) throw Error(entry.path().string() + " is a link that leads nowhere; mend or remove it");
      } else if (!entry.is_directory()) {
        visit(entry);
      } else if (entry.is_symlink()) {
        waiting.push_back(entry);
      } else {
        waiting.push_front(entry);
      }
    }
  }
}

}  // namespace wordlaws
