#include "cli/options.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "io/encoding.h"
#include "report/columns.h"

namespace wordlaws {

void add_text_input(Command& command, InputOptions& input) {
  input.result_tables = kResultTables;
  command.files("Read as one sequence, compressed or not (default: standard input)", input.paths);
  command.option("--encoding", "NAME", "Encoding of files with no byte-order mark (default: UTF-8)",
                 [&input](const std::string& name) {
                   if (!is_known_encoding(name)) {
                     throw UsageError(in_quotes(name) + " is unknown; use a name such as latin1, cp1251 or shift_jis");
                   }
                   input.encoding = name;
                 });
  command.suggest(
      {"utf-8", "utf-16le", "latin1", "cp1251", "cp1252", "shift_jis", "euc-jp", "euc-kr", "gb18030", "big5"});
}

void add_token_input(Command& command, InputOptions& input) {
  add_text_input(command, input);
  command.flag("--tokens", "Take the input as tokens, whatever it looks like", input.tokens);
  command.detail("It is then split at white space, even if it looks like prose or a table.");
}

void add_token_format(Command& command, InputOptions& input) {
  static const std::array<const Format*, 5> all{nullptr, &counts_format(), &ids_format(), &u16_format(), &u32_format()};
  static constexpr std::array<std::string_view, 5> kNames{"auto", "counts", "ids", "u16", "u32"};
  add_choice(command, "--format", "Of input that is not tokens as text", kNames, 0,
             [&input](std::size_t i) { input.format = all.at(i); });
  command.detail("See wordlaws-formats(7).");
  command.check([&] {
    if (input.tokens) command.refuse("--format", "with --tokens");
  });
}

void add_counts_format(Command& command, std::function<void()> vouch) {
  static constexpr std::array<std::string_view, 2> kNames{"auto", "counts"};
  add_choice(command, "--format", "Say that the input is a frequency list", kNames, 0,
             [vouch = std::move(vouch)](std::size_t i) {
               if (i == 1) vouch();
             });
}

void add_number_input(Command& command, NumberOptions& input) {
  command.files("Numbers, one a line, read as one series (default: standard input)", input.paths);
  add_text(command, "--column", "NAME|N", "Read this column of a TSV or CSV table", input.column);
  command.detail("The first is 1.");
}

void add_plot(Command& command, OutputOptions& output) {
  add_text(command, "--plot", "FILE", "Also draw a figure (.svg, .png, .pdf); - draws in the terminal instead",
           output.plot);
  command.detail("A .gp file gets the gnuplot script with its data, for restyling.");
  add_text(command, "--title", "TEXT", "The figure's title", output.title);
  command.option("--size", "WxH", "The figure's width and height in inches", [&output](const std::string& text) {
    const auto sides = split(text, 'x');
    if (sides.size() != 2) throw UsageError("give a width and a height, as in 7x3.5");
    const double width = parse_real(sides[0]), height = parse_real(sides[1]);
    if (std::min(width, height) < 1 || std::max(width, height) > 100) throw UsageError("each side is from 1 to 100");
    output.size = {width, height};
  });
  command.check([&] {
    if (output.plot.empty() || output.plot == "-") command.refuse("--size", "without --plot FILE");
    if ((output.plot.empty() || output.plot == "-") && output.page.empty())
      command.refuse("--title", "without --plot FILE");
  });
}

void add_summary(Command& command, OutputOptions& output) {
  command.flag("--summary", "Print the results and their settings as one JSON object", output.summary);
  command.detail("It takes the table's place.");
  command.check([&output] {
    if (output.summary && output.plot == "-")
      throw UsageError("--summary and --plot - both need standard output; plot to a file");
  });
}

void add_table_format(Command& command, OutputOptions& output) {
  add_choice(command, "--output-format", "Table format", kTableFormats, output.format);
  command.check([&] {
    if (!output.wants_table()) command.refuse("--output-format", "when no table is printed");
  });
}

void add_report_output(Command& command, OutputOptions& output) {
  add_summary(command, output);
  add_plot(command, output);
  add_table_format(command, output);
}

void add_summary_output(Command& command, OutputOptions& output) {
  add_summary(command, output);
  command.detail("That is the default.");
  add_plot(command, output);
  add_table_format(command, output);
  command.detail("It asks for a table in place of the summary.");
}

void prefer_summary(const Command& command, OutputOptions& output) {
  output.summary = !command.given("--output-format") && output.plot != "-";
}

void add_text(Command& command, std::string name, std::string metavar, std::string help, std::string& target) {
  command.option(std::move(name), std::move(metavar), std::move(help), [&target](const std::string& text) {
    if (text.empty()) throw UsageError("its value is empty");
    target = text;
  });
}

void add_range(Command& command, std::string name, std::string help, Range& range) {
  command.option(std::move(name), "FROM:TO", std::move(help),
                 [&range](const std::string& text) { range = parse_range(text); });
}

void add_fit(Command& command, std::string help, Range& range, const OutputOptions& output) {
  add_range(command, "--fit", std::move(help), range);
  command.check([&] {
    if (!output.wants_fit()) command.refuse("--fit", "on the table; add --summary or --plot");
  });
}

void add_count(Command& command, std::string names, std::string help, std::uint64_t& target, std::uint64_t least,
               std::uint64_t most) {
  if (target >= least) help += fmt::format(" (default: {})", target);
  command.option(std::move(names), "N", std::move(help),
                 [&target, least, most](const std::string& text) { target = parse_count(text, least, most); });
}

void add_real(Command& command, std::string names, std::string help, double& target) {
  help += fmt::format(" (default: {})", target);
  command.option(std::move(names), "X", std::move(help),
                 [&target](const std::string& text) { target = parse_real(text); });
}

void add_seed(Command& command, std::string_view purpose, std::uint64_t& seed) {
  add_count(command, "--seed", fmt::format("Seed {}", purpose), seed);
}

void add_rare_words(Command& command, Fraction& fraction, std::uint64_t& seed) {
  command.option("--fraction", "SHARE",
                 fmt::format("Share of the tokens that the rare words may make up (default: {}/{})", fraction.numerator,
                             fraction.denominator),
                 [&fraction](const std::string& text) { fraction = parse_fraction(text); });
  command.detail("It may also be written as 0.0625.");
  add_seed(command, "of the order of words of equal count, and of any draws", seed);
}

void add_choice(Command& command, std::string name, std::string_view help, std::span<const std::string_view> names,
                std::size_t preset, std::function<void(std::size_t)> set) {
  command.option(std::move(name), "NAME",
                 fmt::format("{}: {} (default: {})", help, fmt::join(names, ", "), names[preset]),
                 [names, set = std::move(set)](const std::string& text) { set(parse_choice(text, names)); });
  command.suggest({names.begin(), names.end()});
}

}  // namespace wordlaws
