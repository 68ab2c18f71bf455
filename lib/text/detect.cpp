#include "text/detect.h"

#include <fmt/core.h>
#include <fnmatch.h>

#include <filesystem>

#include "core/parse.h"
#include "io/encoding.h"

namespace wordlaws {
namespace {

namespace fs = std::filesystem;

bool has_extension(const Format& format, const std::string& extension) {
  return !extension.empty() && format.extensions.find(extension + " ") != std::string_view::npos;
}

bool is_included(const fs::path& file, const fs::path& folder, const std::vector<std::string>& globs) {
  return globs.empty() || std::any_of(globs.begin(), globs.end(), [&](const std::string& glob) {
           const std::string name =
               glob.find('/') == std::string::npos ? file.filename() : file.lexically_relative(folder);
           return fnmatch(glob.c_str(), name.c_str(), FNM_CASEFOLD) == 0;
         });
}

std::vector<std::string> files_under(const std::string& folder, const CorpusOptions& options, bool may_mix) {
  std::vector<std::string> files;
  for (auto entry = fs::recursive_directory_iterator(folder); entry != fs::end(entry); ++entry) {
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file() && is_included(entry->path(), folder, options.include)) {
      files.push_back(entry->path());
    }
  }
  if (files.empty())
    throw Error(folder + (options.include.empty() ? ": the directory has no files"
                                                  : ": no file in the directory matches --include"));
  std::sort(files.begin(), files.end());
  if (may_mix || !options.include.empty()) return files;
  const auto format_of = [&](const std::string& path) {
    Stream stream = open_text(path, options.input.encoding).stream;
    const Format& format = detect_format(stream, path);
    return !format.may_be_binary && binary_kind(stream) != nullptr ? "binary" : format.name;
  };
  const std::string_view first = format_of(files[0]);
  for (const std::string& file : files) {
    if (const std::string_view format = format_of(file); format != first) {
      throw Error(fmt::format("{}: its files are of mixed formats ({} is {}, {} is {}); choose with --include GLOB",
                              folder, files[0], first, file, format));
    }
  }
  return files;
}

}  // namespace

std::string known_extension(const std::string& path) {
  std::string name = fs::path(path).filename();
  for (char& c : name) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c | 0x20) : c;
  const std::string last = fs::path(name).extension();
  const std::string extension = last == ".gz" || last == ".bz2" || last == ".xz" || last == ".zst"
                                    ? fs::path(name).stem().extension().string()
                                    : last;
  const bool is_known = std::any_of(formats().begin(), formats().end(),
                                    [&](const Format* format) { return has_extension(*format, extension); });
  return is_known ? extension : "";
}

const Format& detect_format(Stream& stream, const std::string& path) {
  const std::string_view head = stream.peek(1 << 16);
  const std::string extension = known_extension(path);
  const Format* best = &text_format();
  Evidence strongest = Evidence::kNone;
  for (const Format* format : formats()) {
    Evidence evidence = format->recognise != nullptr ? format->recognise(head) : Evidence::kNone;
    if (has_extension(*format, extension)) evidence = std::max(evidence, Evidence::kExtension);
    if (evidence <= strongest) continue;
    best = format;
    strongest = evidence;
  }
  return *best;
}

std::vector<std::string> list_files(const CorpusOptions& options, bool may_mix) {
  std::vector<std::string> files;
  for (const std::string& path : options.input.paths) {
    std::error_code ignored;  // Opening it will say what is wrong.
    const bool is_directory = path != "-" && fs::is_directory(path, ignored);
    const std::vector<std::string> found = is_directory ? files_under(path, options, may_mix) : std::vector{path};
    files.insert(files.end(), found.begin(), found.end());
  }
  return files;
}

}  // namespace wordlaws
