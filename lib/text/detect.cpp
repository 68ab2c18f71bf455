#include "text/detect.h"

#include <fmt/format.h>
#include <fnmatch.h>

#include <filesystem>
#include <fstream>

#include "core/context.h"
#include "core/parse.h"
#include "io/binary.h"
#include "io/encoding.h"
#include "io/folders.h"

namespace wordlaws {
namespace {

namespace fs = std::filesystem;

bool has_extension(const Format& format, const std::string& extension) {
  return !extension.empty() && format.extensions.contains(extension + " ");
}

bool is_included(const fs::path& file, const fs::path& folder, const std::vector<std::string>& globs) {
  return globs.empty() || std::any_of(globs.begin(), globs.end(), [&](const std::string& glob) {
           const std::string name = !glob.contains('/') ? file.filename() : file.lexically_relative(folder);
           return fnmatch(glob.c_str(), name.c_str(), FNM_CASEFOLD) == 0;
         });
}

// Our page, or gnuplot's SVG, may have been written into a folder of texts.
bool is_our_output(const fs::path& file) {
  const std::string extension = ascii_lower(file.extension().string());
  if (extension != ".html" && extension != ".htm" && extension != ".svg") return false;
  std::string head(1024, '\0');
  std::ifstream(file).read(head.data(), static_cast<std::streamsize>(head.size()));
  return head.contains(kPagePolicy) || head.contains("<desc>Produced by GNUPLOT");
}

std::vector<std::string> files_under(const std::string& folder, const CorpusOptions& options, bool may_mix) {
  std::vector<std::string> files;
  const auto is_wanted = [&](const fs::path& file) { return is_included(file, folder, options.include); };
  const auto visit = [&](const fs::directory_entry& entry) {
    if (entry.is_regular_file() && is_wanted(entry) && !is_our_output(entry)) files.push_back(entry.path());
    return true;
  };
  // A link with no extension may have led to a folder.
  walk_folder(folder, visit, [&](const fs::path& link) { return is_wanted(link) || !link.has_extension(); });
  for (const std::string& file : files) will_read(file);
  if (files.empty())
    throw Error(folder + (options.include.empty() ? ": the directory has no files"
                                                  : ": no file in the directory matches --include"));
  std::sort(files.begin(), files.end());
  if (may_mix || !options.include.empty()) return files;
  const auto format_of = [&](const std::string& path) {
    Stream stream = open_text(path, options.input.encoding).stream;
    const Format& format = detect_format(stream.peek(kHeadSize), path);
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

std::string known_extension(std::string_view path) {
  const std::string name = ascii_lower(fs::path(path).filename().string());
  const std::string last = fs::path(name).extension();
  const std::string extension = last == ".gz" || last == ".bz2" || last == ".xz" || last == ".zst"
                                    ? fs::path(name).stem().extension().string()
                                    : last;
  const bool is_known = std::any_of(formats().begin(), formats().end(),
                                    [&](const Format* format) { return has_extension(*format, extension); });
  return is_known ? extension : "";
}

const Format& detect_format(std::string_view bytes, std::string_view path) {
  const Head head{bytes, first_lines(bytes, kHeadLines), known_extension(path)};
  const Format* best = &text_format();
  Evidence strongest = Evidence::kNone;
  for (const Format* format : formats()) {
    Evidence evidence = format->recognise != nullptr ? format->recognise(head) : Evidence::kNone;
    if (has_extension(*format, head.extension) && (format->confirms == nullptr || format->confirms(head)))
      evidence = std::max(evidence, Evidence::kExtension);
    if (evidence <= strongest) continue;
    best = format;
    strongest = evidence;
  }
  return *best;
}

void refuse_unread_text(Stream& stream) {
  constexpr std::size_t kShortestSequence = 20;
  const std::vector<std::string_view> lines = first_lines(stream.peek(kHeadSize), 3);
  if (lines.empty()) return;
  const std::string_view second = lines.size() > 1 ? trimmed(lines[1]) : "";
  const bool has_sequence =
      second.find_first_not_of("ACGTUNacgtun-") == std::string_view::npos
          ? second.size() >= 4
          : second.size() >= kShortestSequence &&
                second.find_first_not_of("ABCDEFGHIKLMNPQRSTUVWXYZacgtn*-") == std::string_view::npos;
  const char* advice = nullptr;
  if (lines[0].starts_with('>') && has_sequence) {
    advice = "this is a FASTA file; pipe its letters as tokens with grep -v '^>' FILE | grep -o '[A-Za-z]'";
  } else if (lines[0].starts_with('@') && has_sequence && lines.size() > 2 && lines[2].starts_with('+')) {
    advice = "this is a FASTQ file; pipe its letters as tokens with sed -n 2~4p FILE | grep -o '[A-Za-z]'";
  } else if (lines[0].starts_with("{'") && lines[0].contains("': ")) {
    advice = "these are records as Python prints them; write them with json.dumps";
  }
  if (advice != nullptr) throw Error(fmt::format("{}: {}", stream.name(), advice));
}

std::vector<std::string> list_files(const CorpusOptions& options, bool may_mix) {
  std::vector<std::string> files;
  for (const std::string& path : options.input.paths) {
    std::error_code ignored;  // Opening it will say what is wrong.
    const bool is_directory = path != "-" && fs::is_directory(path, ignored);
    if (!is_directory) will_read(path);
    const std::vector<std::string> found =
        is_directory && options.expected != Expected::kTokens ? files_under(path, options, may_mix) : std::vector{path};
    files.insert(files.end(), found.begin(), found.end());
  }
  return files;
}

}  // namespace wordlaws
