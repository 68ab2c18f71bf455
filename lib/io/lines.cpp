#include "io/lines.h"

#include <fmt/core.h>
#include <strings.h>

#include "core/parse.h"
#include "io/encoding.h"
#include "io/json.h"

namespace wordlaws {
namespace {

std::size_t line_end_in(std::string_view text) {
  // Not to the next line feed, which in a file of carriage returns is never.
  constexpr std::size_t kStride = 512;
  for (std::size_t at = 0; at < text.size(); at += kStride) {
    const std::string_view part = text.substr(at, kStride);
    const std::size_t feed = part.find('\n'), end = std::min(feed, part.substr(0, feed).find('\r'));
    if (end != std::string_view::npos) return at + end;
  }
  return text.size();
}

char separator_of(std::string_view line) {
  std::string bare;
  bool quoted = false;
  for (const char c : line) {
    quoted = quoted != (c == '"');
    if (!quoted || c == '\t') bare += c;
  }
  for (const char c : {'\t', ';', ','}) {
    if (bare.find(c) != std::string::npos) return c;
  }
  return '\t';
}

}  // namespace

std::optional<std::string_view> LineReader::next() {
  std::size_t end = line_end_in(window_);
  // One more byte must be in sight, since it may be the LF of a CRLF.
  for (std::size_t size = std::size_t{1} << 16; end + 1 >= window_.size(); size *= 2) {
    if (size > longest_) throw fault(fmt::format("a line is over {} MiB", longest_ >> 20), number_ + 1);
    window_ = stream_.peek(size);
    end = line_end_in(window_);
    if (window_.size() < size) break;
  }
  if (window_.empty()) return std::nullopt;
  const std::string_view line = window_.substr(0, end);
  const std::size_t taken = std::min(window_.size(), end + (window_.substr(end).starts_with("\r\n") ? 2 : 1));
  window_.remove_prefix(taken);
  stream_.skip(taken);
  ++number_;
  if (valid_utf8_prefix(line) < line.size()) throw fault(not_valid_in("UTF-8"));
  return line.starts_with("\uFEFF") ? line.substr(3) : line;
}

Error LineReader::fault(std::string_view message, std::uint64_t line) const {
  return Error{
      fmt::format("{}:{}: {}", stream_.name(), line > 0 ? line : std::max<std::uint64_t>(1, number_), message)};
}

void RecordReader::split_record(std::string_view line) {
  const bool unquotes = quoted_tsv_ || separator_ != '\t';
  fields_.assign(1, "");
  bool quoted = false;
  for (std::size_t i = 0; i < line.size() || quoted; ++i) {
    if (i == line.size()) {
      const auto more = lines_.next();
      if (!more) throw fault("a quoted field is never closed");
      fields_.back() += '\n';
      line = *more;
      i = std::string_view::npos;  // the loop's step makes it 0
    } else if (quoted && line[i] == '"') {
      quoted = line.substr(i).starts_with("\"\"");
      if (quoted) fields_.back() += line[i++];
    } else if (!quoted && line[i] == separator_) {
      fields_.emplace_back();
    } else if (unquotes && line[i] == '"' && trimmed(fields_.back()).empty()) {
      quoted = true;
    } else {
      fields_.back() += line[i];
    }
  }
  for (std::string& field : fields_) field = std::string(trimmed(field));
}

bool RecordReader::next() {
  for (std::uint64_t passed = 0; const auto line = lines_.next(); ++passed) {
    if (separator_ == 0 && trimmed(*line).empty()) continue;
    if (separator_ == 0) separator_ = separator_of(*line);
    split_record(*line);
    if (std::all_of(fields_.begin(), fields_.end(), [](const std::string& field) { return field.empty(); })) continue;
    gaps_ += header_.empty() ? 0 : passed;
    while (!header_.empty() && fields_.size() > header_.size() && fields_.back().empty()) fields_.pop_back();
    if (header_.empty() || fields_.size() == header_.size()) return true;
    throw fault(fmt::format("{} fields, where the header has {}", fields_.size(), header_.size()));
  }
  return false;
}

void RecordReader::take_header() { header_ = fields_; }

std::optional<std::size_t> RecordReader::column(std::string_view name) const {
  for (std::size_t i = 0; i < header_.size(); ++i) {
    if (strcasecmp(header_[i].c_str(), std::string(name).c_str()) == 0) return i;
  }
  return std::nullopt;
}

std::string_view RecordReader::text(std::size_t column) const {
  const std::string_view field = fields_[column];
  return separator_ != '\t' && field.starts_with('\'') && field.find_first_of("=+-@") == 1 ? field.substr(1) : field;
}

Stream table_from_json_lines(Stream& stream) {
  LineReader lines(stream);
  std::string text;
  while (const auto line = lines.next()) {
    if (trimmed(*line).empty()) continue;
    std::string header, row;
    try {
      const Json record = Json::parse(*line);
      for (const auto& [key, value] : record.object()) {
        const auto* const string = std::get_if<std::string>(&value.value());
        header += (header.empty() ? "" : "\t") + key;
        row += (header == key ? "" : "\t") + (string != nullptr ? *string : value.is_null() ? "NA" : value.dump());
      }
    } catch (const Error& error) {
      throw lines.fault(error.what());
    }
    if (!text.empty() && !text.starts_with(header + "\n"))
      throw lines.fault("its keys are not those of the first line");
    text += (text.empty() ? header + "\n" : "") + row + "\n";
  }
  return memory_stream(stream.name(), text);
}

std::string read_file(const std::string& path) { return std::string(open_stream(path).peek_all()); }

}  // namespace wordlaws
