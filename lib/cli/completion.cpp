#include "cli/completion.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/parse.h"

namespace wordlaws {
namespace {

// Returns the words that it was given, or else the lower-case alternatives of a metavar such as X|auto.
std::string words_of(const Command::Option& option) {
  std::vector<std::string_view> words(option.words.begin(), option.words.end());
  for (const std::string_view word : split(option.metavar, '|')) {
    if (!word.empty() && word[0] >= 'a' && word[0] <= 'z') words.push_back(word);
  }
  return fmt::format("{}", fmt::join(words, " "));
}

// Escapes a description for the brackets of a single-quoted specification of _arguments.
std::string zsh_escaped(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (c == '[' || c == ']' || c == ':' || c == '\\') escaped += '\\';
    escaped += c == '\'' ? "'\\''" : std::string(1, c);
  }
  return escaped;
}

}  // namespace

std::string bash_completion(const std::string& program, std::span<const Command::Option> options, bool takes_files) {
  std::vector<std::string_view> all;
  std::string values;
  for (const Command::Option& option : options) {
    const auto names = split(option.names, ',');
    all.insert(all.end(), names.begin(), names.end());
    if (option.metavar.empty()) continue;
    values += fmt::format("    {}) {} ;;\n", fmt::join(names, "|"),
                          option.metavar == "FILE"  ? "compopt -o default"
                          : option.metavar == "DIR" ? "compopt -o dirnames"
                                                    : fmt::format("words='{}'", words_of(option)));
  }
  // Bash makes three words of --name=value, and passes $2 without the sign.
  return fmt::format(R"(_wordlaws_{0}() {{
  local words='' previous=$3
  [[ $previous != = ]] || previous=${{COMP_WORDS[COMP_CWORD - 2]}}
  case $previous in
{1}    *) if [[ $2 == -* ]] || {2}; then words='{3}'; else compopt -o default; fi ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}}
complete -F _wordlaws_{0} {0}
)",
                     program, values, !takes_files, fmt::join(all, " "));
}

std::string zsh_completion(const std::string& program, std::span<const Command::Option> options, bool takes_files) {
  std::string script = fmt::format("#compdef {}\n_arguments -S", program);
  for (const Command::Option& option : options) {
    const std::string words = words_of(option);
    const std::string action = option.metavar == "FILE"  ? "_files"
                               : option.metavar == "DIR" ? "_files -/"
                               : words.empty()           ? " "
                                                         : "(" + words + ")";
    const bool has_value = !option.metavar.empty();
    for (const std::string_view name : split(option.names, ',')) {
      script += fmt::format(" \\\n  '{}{}{}[{}]{}'", option.repeats ? "*" : "", name,
                            !has_value               ? ""
                            : name.starts_with("--") ? "="
                                                     : "+",
                            zsh_escaped(option.help),
                            has_value ? fmt::format(":{}:{}", zsh_escaped(option.metavar), action) : "");
    }
  }
  return script + (takes_files ? " \\\n  '*:file:_files'\n" : "\n");
}

}  // namespace wordlaws
