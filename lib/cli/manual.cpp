#include "cli/manual.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include "core/parse.h"

namespace wordlaws {
namespace {

// An alternative in capitals stands for a value, and any other is a word to be typed.
std::string mdoc_of_metavar(std::string_view metavar) {
  std::vector<std::string> alternatives;
  for (const std::string_view alternative : split(metavar, '|')) {
    const bool is_value = std::isupper(static_cast<unsigned char>(alternative[0])) != 0;
    std::string word(alternative);
    std::transform(word.begin(), word.end(), word.begin(), [](unsigned char c) { return std::tolower(c); });
    alternatives.push_back((is_value ? "Ar " : "Cm ") + word);
  }
  return fmt::format("{}", fmt::join(alternatives, " | "));
}

// Each sentence begins a line, and a long one is broken between words.
std::string mdoc_of_text(std::string_view text) {
  constexpr std::size_t kWidth = 110;
  std::string lines, line;
  for (const std::string_view word : split(text, ' ')) {
    if (line.ends_with('.') || (!line.empty() && line.size() + word.size() >= kWidth))
      lines += std::exchange(line, "") + "\n";
    // A line that begins with a stop or an apostrophe would be a request.
    if (line.empty() && word.find_first_of(".'") == 0) {
      line = "\\&";
    } else if (!line.empty()) {
      line += ' ';
    }
    line += word;
  }
  return lines + line + "\n";
}

}  // namespace

std::string options_section(std::span<const Command::Option> options) {
  std::string section =
      ".Sh OPTIONS\n.\\\" This section is made from the program's options, by make -f Makefile.wrapper manual.\n.Bl "
      "-tag -width Ds\n";
  for (const Command::Option& option : options) {
    std::vector<std::string> flags;
    for (const std::string_view name : split(option.names, ',')) flags.push_back(fmt::format("Fl {}", name.substr(1)));
    section += fmt::format(".It {}{}{}\n", fmt::join(flags, " , "), option.metavar.empty() ? "" : " ",
                           option.metavar.empty() ? "" : mdoc_of_metavar(option.metavar));
    std::string text = option.help + ".";
    if (!option.details.empty()) text += " " + option.details;
    if (option.repeats) text += " It may be repeated.";
    section += mdoc_of_text(text);
  }
  return section + ".El\n";
}

}  // namespace wordlaws
