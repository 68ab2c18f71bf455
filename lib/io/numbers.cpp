#include "io/numbers.h"

#include <strings.h>

#include "core/parse.h"
#include "io/blocks.h"
#include "io/encoding.h"
#include "io/scan.h"

namespace wordlaws {
namespace {

constexpr std::string_view kLineEnds = "\n\r";

std::size_t after_last_line(std::string_view text) { return text.find_last_of(kLineEnds) + 1; }

[[noreturn]] void refuse_number(std::string_view item) {
  const std::string text(item);
  std::string with_point = text;
  std::replace(with_point.begin(), with_point.end(), ',', '.');
  const char* reason = "is not a number; tokens must go through rareintervals first, and a header line must be removed";
  if (to_real(with_point)) reason = "has a comma; write one number a line, with a decimal point";
  for (const char* missing : {"na", "nan", "-nan", "null", "none", "inf", "-inf"}) {
    if (strcasecmp(text.c_str(), missing) == 0) reason = "is a missing or infinite value; remove it or fill it in";
  }
  throw BadBytes(item.data(), in_quotes(item) + " " + reason);
}

struct ParsedBlock {
  Buffer<std::uint32_t> edges;
  Buffer<double> values;
};

void parse_block(std::string_view text, ParsedBlock& block) {
  find_tokens(text, block.edges);
  const std::size_t count = block.edges.size() / 2;
  block.values.resize(count);
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint32_t begin = block.edges[2 * i], end = block.edges[2 * i + 1];
    const std::string_view item(text.data() + begin, end - begin);
    const auto value = to_real(item);
    if (!value) refuse_number(item);
    block.values[i] = *value;
    if (i + 1 < count && text[end] != '\n' && text.find_first_of(kLineEnds, end) > block.edges[2 * i + 2]) {
      throw BadBytes(item.data(), "several values on one line; give one number a line (cut -f picks a column)");
    }
  }
}

}  // namespace

NumberSeries read_numbers(const std::vector<std::string>& paths) {
  const Input input{paths, [](const std::string& path) {
                      Stream stream = open_text(path, "").stream;
                      refuse_binary(stream);
                      return OpenFile{std::move(stream), after_last_line};
                    }};
  NumberSeries series{input.name(), {}};
  read_blocks<ParsedBlock>(input, parse_block,
                           [&](std::string_view, const ParsedBlock& block) { series.values.append(block.values); });
  if (series.values.empty()) throw Error(series.name + ": no numbers: the input is empty");
  return series;
}

}  // namespace wordlaws
