// A program's command line. This is the one door to CLI11, which only splits the arguments: every value is a string
// to it, and is converted by core/parse.h.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace wordlaws {

class Command {
 public:
  using Parser = std::function<void(const std::string& value)>;
  struct Option {
    std::string names;    // They are joined by commas, as in "-h,--help".
    std::string metavar;  // A flag has none.
    std::string help;
    Parser parse = nullptr;
    std::string details{};                  // The manual adds these sentences to the help.
    std::vector<std::string_view> words{};  // A shell may offer these values.
    bool repeats = false;                   // Every value is then parsed, and not only the last.
    bool given = false;
  };

  Command(std::string name, std::string description);

  void example(std::string_view command_line);
  // It is shown in --help after the options.
  void epilogue(std::string text) { epilogue_ = std::move(text) + "\n"; }
  void add(Option option) { options_.push_back(std::move(option)); }
  void option(std::string names, std::string metavar, std::string help, Parser parse);
  void repeated_option(std::string names, std::string metavar, std::string help, Parser parse);
  void flag(std::string names, std::string help, bool& target);
  // Adds to the values that a shell offers for the option added last. They must outlive the command.
  void suggest(const std::vector<std::string_view>& words);
  // Says more of the option added last, in the manual.
  void detail(std::string sentences) { options_.back().details = std::move(sentences); }
  // Takes the operands, which are `-` if there are none.
  void files(std::string help, std::vector<std::string>& paths);

  // Runs after parsing and before the program's body.
  void check(std::function<void()> rule);
  bool given(std::string_view name) const;
  // An option that has no effect is a usage error: throws if `name` was given, with "NAME has no effect `why`".
  void refuse(std::string_view name, std::string_view why) const;

  // It is for a body that reports its own faults and goes on.
  void fail_at_exit() { status_ = 1; }

  // Takes options by their names without the dashes, as another language's keywords. A flag is true or false.
  using Keywords = std::vector<std::pair<std::string, std::string>>;
  void take(const Keywords& keywords);

  // Parses, runs `body`, and turns any exception into one line on stderr. Returns the exit status.
  int run(int argc, char** argv, const std::function<void()>& body) noexcept;

 private:
  std::vector<Option> all_options() const;
  std::string completion(std::string_view shell) const;
  void add_threads();
  bool parse(int argc, char** argv);

  std::string name_, description_, epilogue_, examples_, files_help_;
  std::vector<Option> options_;
  std::vector<std::function<void()>> rules_;
  std::vector<std::string>* paths_ = nullptr;
  int status_ = 0;
};

}  // namespace wordlaws
