#include "text/detect.h"

#include <fmt/core.h>
#include <fnmatch.h>

#include <filesystem>

#include "core/parse.h"
#include "io/encoding.h"

namespace wordlaws {
namespace {

namespace fs = std::filesystem;

Format format_of_extension(const std::string& extension) {
  constexpr std::array<std::pair<Format, std::string_view>, 5> kExtensions{{
      {Format::kChat, ".cha "},
      {Format::kConllu, ".conllu "},
      {Format::kMidi, ".mid .midi "},
      {Format::kLisp, ".lisp .lsp .cl .asd .el .scm .ss .rkt .clj .cljs .cljc "},
      {Format::kCode, ".c .h .cc .cpp .cxx .hh .hpp .hxx .tcc .cu .java .cs .js .mjs .ts .go .rs .py .pyi "},
  }};
  for (const auto& [format, list] : kExtensions) {
    if (!extension.empty() && list.find(extension + " ") != std::string_view::npos) return format;
  }
  return Format::kText;
}

// Its first line that is no comment has ten fields, and the ID 1.
bool begins_as_conllu(std::string_view head) {
  while (!(head = trimmed(head)).empty()) {
    const std::string_view line = head.substr(0, head.find_first_of("\r\n"));
    if (line[0] != '#')
      return (line.starts_with("1\t") || line.starts_with("1-") || line.starts_with("0.")) &&
             std::count(line.begin(), line.end(), '\t') == 9;
    head.remove_prefix(line.size());
  }
  return false;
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
    const Format format = detect_format(stream, path);
    return format != Format::kMidi && binary_kind(stream) != nullptr
               ? "binary"
               : kFormatNames.at(static_cast<std::size_t>(format));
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
  return format_of_extension(extension) == Format::kText ? "" : extension;
}

Format detect_format(Stream& stream, const std::string& path) {
  const std::string_view head = stream.peek(1 << 16), start = trimmed(head);
  if (head.starts_with(std::string_view("MThd\0", 5))) return Format::kMidi;
  if (start.starts_with("@UTF8") || start.starts_with("@Begin")) return Format::kChat;
  if (const std::string extension = known_extension(path); !extension.empty()) return format_of_extension(extension);
  if (begins_as_conllu(head)) return Format::kConllu;
  if (const std::string_view line = head.substr(0, head.find('\n'));
      line.starts_with("#!") && line.find("python") != std::string_view::npos)
    return Format::kCode;
  const auto has = [&](std::string_view mark) {
    return memmem(head.data(), head.size(), mark.data(), mark.size()) != nullptr;
  };
  // A note, the legend's heading, or a colophon, in UTF-8 and then in Shift_JIS.
  if (has("［＃") || has("【テキスト中に現れる記号について】") || (has("\n底本：") && has("《")))
    return Format::kAozora;
  if (has("\x81\x6D\x81\x94") || has("\x81\x79\x83\x65\x83\x4C\x83\x58\x83\x67\x92\x86") ||
      has("\n\x92\xEA\x96\x7B\x81\x46"))
    return Format::kAozora;
  return Format::kText;
}

std::vector<std::string> list_files(const CorpusOptions& options, bool may_mix) {
  std::vector<std::string> files;
  for (const std::string& path : options.input.paths) {
    std::error_code ignored;  // opening it will say what is wrong
    const bool is_directory = path != "-" && fs::is_directory(path, ignored);
    const std::vector<std::string> found = is_directory ? files_under(path, options, may_mix) : std::vector{path};
    files.insert(files.end(), found.begin(), found.end());
  }
  return files;
}

}  // namespace wordlaws
