#include "cli/command.h"

#include <fmt/format.h>
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <csignal>
#include <span>

#include "cli/completion.h"
#include "cli/console.h"
#include "cli/manual.h"
#include "core/error.h"
#include "core/memory.h"
#include "core/parse.h"
#include "io/stream.h"

namespace wordlaws {
namespace {
constexpr std::string_view kOutOfMemory = "out of memory; use a smaller input, or give the job more memory";
const Command::Option kHelp{"-h,--help", "", "Print the help", {}}, kVersion{"--version", "", "Print the version", {}};
}  // namespace

Command::Command(std::string name, std::string description)
    : name_(std::move(name)), description_(std::move(description)) {}

void Command::example(std::string_view command_line) { examples_ += fmt::format("  {}\n", command_line); }

void Command::option(std::string names, std::string metavar, std::string help, Parser parse) {
  options_.push_back({std::move(names), std::move(metavar), std::move(help), std::move(parse)});
}

void Command::repeated_option(std::string names, std::string metavar, std::string help, Parser parse) {
  option(std::move(names), std::move(metavar), std::move(help), std::move(parse));
  options_.back().repeats = true;
}

void Command::flag(std::string names, std::string help, bool& target) {
  option(std::move(names), "", std::move(help), [&target](const std::string&) { target = true; });
}

void Command::suggest(const std::vector<std::string_view>& words) {
  options_.back().words.insert(options_.back().words.end(), words.begin(), words.end());
}

void Command::files(std::string help, std::vector<std::string>& paths) {
  files_help_ = std::move(help);
  paths_ = &paths;
}

void Command::check(std::function<void()> rule) { rules_.push_back(std::move(rule)); }

bool Command::given(std::string_view name) const {
  return std::any_of(options_.begin(), options_.end(), [&](const Option& option) {
    const auto names = split(option.names, ',');
    return option.given && std::ranges::contains(names, name);
  });
}

void Command::refuse(std::string_view name, std::string_view why) const {
  if (given(name)) throw UsageError(fmt::format("{} has no effect {}", name, why));
}

std::vector<Command::Option> Command::all_options() const {
  std::vector<Option> all = options_;
  all.insert(all.end(), {kHelp, kVersion});
  return all;
}

std::string Command::completion(std::string_view shell) const {
  const bool is_bash = parse_choice(shell, std::array<std::string_view, 2>{"bash", "zsh"}) == 0;
  return (is_bash ? bash_completion : zsh_completion)(name_, all_options(), paths_ != nullptr);
}

void Command::add_threads() {
  option("--threads", "N", "Threads to use (default: all cores); the output is the same",
         [](const std::string& value) { Context::current()->set_threads(parse_count(value, 1, 1024)); });
}

void Command::take(const Keywords& keywords) {
  add_threads();
  const auto find = [&](const std::string& name) {
    const std::string dashed = (name.size() > 1 ? "--" : "-") + name;
    return std::find_if(options_.begin(), options_.end(), [&](const Option& option) { return option.names == dashed; });
  };
  for (const auto& [name, value] : keywords) {
    auto option = find(name);
    if (option == options_.end()) throw UsageError(fmt::format("{} has no option {}", name_, in_quotes(name)));
    try {
      const bool is_unset_flag =
          option->metavar.empty() && parse_choice(value, std::array<std::string_view, 2>{"false", "true"}) == 0;
      if (is_unset_flag) option = find("no-" + name);
      if (option == options_.end()) continue;
      option->given = true;
      option->parse(value);
    } catch (const UsageError& error) {
      throw UsageError(fmt::format("{}: {}", name, error.what()));
    }
  }
  for (const auto& rule : rules_) rule();
}

// Returns false if it has answered an option such as --help, and so the program has nothing more to do.
bool Command::parse(int argc, char** argv) {
  add_threads();
  option("--completion", "bash|zsh", "Print the completion script for this shell",
         [this](const std::string& shell) { write_stdout(completion(shell)); });
  // This is for the manual's maintainers, and so is in neither the help nor the manual.
  if (argc == 2 && std::string_view(argv[1]) == "--options-section") {
    write_stdout(options_section(all_options()));
    return false;
  }
  CLI::App app(description_, name_);
  app.get_formatter()->column_width(28);
#if CLI11_VERSION_MAJOR * 100 + CLI11_VERSION_MINOR >= 206
  // Later versions would fill the lines of the examples as if they were prose.
  app.get_formatter()->enable_footer_formatting(false);
#endif
  app.footer(fmt::format("{}Examples:\n{}\nSee man {}.", epilogue_, examples_, name_));
  app.set_help_flag(kHelp.names, kHelp.help);
  app.set_version_flag(kVersion.names, fmt::format("{} (wordlaws) {}", name_, WORDLAWS_VERSION), kVersion.help);
  if (paths_ != nullptr) app.add_option("FILE", *paths_, files_help_)->type_name("");
  std::vector<CLI::Option*> parsed;
  for (const Option& option : options_) {
    parsed.push_back(
        option.metavar.empty()
            ? app.add_flag(option.names)->description(option.help)->disable_flag_override()
            : app.add_option(option.names)->description(option.help)->type_name(option.metavar)->take_last());
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::CallForHelp&) {
    write_stdout(app.help());
    return false;
  } catch (const CLI::CallForVersion& version) {
    write_stdout(std::string(version.what()) + "\n");
    return false;
  } catch (const CLI::ParseError& error) {
    throw UsageError(fmt::format("{}; see {} --help", error.what(), name_));
  }
  for (std::size_t i = 0; i < options_.size(); ++i) {
    options_[i].given = parsed[i]->count() > 0;
    try {
      const std::span<const std::string> values = parsed[i]->results();
      for (const std::string& value : values.last(options_[i].given && !options_[i].repeats ? 1 : values.size()))
        options_[i].parse(value);
    } catch (const UsageError& error) {
      throw UsageError(fmt::format("{}: {}", parsed[i]->get_name(), error.what()));
    }
  }
  if (given("--completion")) return false;
  if (paths_ != nullptr && paths_->empty()) paths_->emplace_back("-");
  if (paths_ != nullptr && std::count(paths_->begin(), paths_->end(), "-") > 1)
    throw UsageError("- is given twice, but standard input can be read only once");
  for (const auto& rule : rules_) rule();
  return true;
}

int Command::run(int argc, char** argv, const std::function<void()>& body) noexcept {
  // Both become errors of the write that caused them.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  widen_pipe(STDOUT_FILENO);
  Console console(name_);
  Context context(&console);
  const Context::Scope scope(context);
  try {
    const MemoryWatch watch([&console] {
      console.note(kOutOfMemory);
      _exit(1);
    });
    if (parse(argc, argv)) body();
    // A network file system may report a full disk only now.
    if (close(dup(STDOUT_FILENO)) != 0) throw system_failure("cannot write standard output");
    return status_;
  } catch (const ClosedPipe&) {
    return 0;
  } catch (const UsageError& error) {
    console.note(error.what());
    return 2;
  } catch (const OutputIsInput& error) {
    console.note(error.what());
    return 2;
  } catch (const std::bad_alloc&) {
    console.note(kOutOfMemory);
  } catch (const std::exception& error) {
    console.note(error.what());
  }
  return 1;
}

}  // namespace wordlaws
