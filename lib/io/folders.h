// The walk through a folder and all that is below it.
#pragma once

#include <filesystem>
#include <functional>

namespace wordlaws {

// Calls `visit` for each entry that is not hidden, and enters a folder if it returns true.
// Links are followed, but no folder is visited twice. A link that leads nowhere is an Error if `matters` says so.
void walk_folder(const std::filesystem::path& folder,
                 const std::function<bool(const std::filesystem::directory_entry& entry)>& visit,
                 const std::function<bool(const std::filesystem::path& link)>& matters);

}  // namespace wordlaws
