// The options that several programs share. Each function adds them to `command`, which fills the target when it runs.
#pragma once

#include "cli/command.h"
#include "cli/publish.h"
#include "core/parse.h"
#include "io/numbers.h"
#include "text/corpus_files.h"

namespace wordlaws {

// Adds FILE... and --encoding.
void add_text_input(Command& command, InputOptions& input);
// Adds those and --tokens.
void add_token_input(Command& command, InputOptions& input);
// These add --format to a program that reads tokens, and to one that may be given a frequency list.
void add_token_format(Command& command, InputOptions& input);
void add_counts_format(Command& command, std::function<void()> vouch);

// Adds FILE... and --column.
void add_number_input(Command& command, NumberOptions& input);

void add_plot(Command& command, OutputOptions& output);
void add_summary(Command& command, OutputOptions& output);
void add_table_format(Command& command, OutputOptions& output);
// Adds those three.
void add_report_output(Command& command, OutputOptions& output);

// Adds the same to a program whose usual output is the summary.
void add_summary_output(Command& command, OutputOptions& output);
// For such a program, it chooses that, unless a table or a figure was asked for in its place.
void prefer_summary(const Command& command, OutputOptions& output);

// Adds an option whose value is any text but the empty one.
void add_text(Command& command, std::string name, std::string metavar, std::string help, std::string& target);
void add_range(Command& command, std::string name, std::string help, Range& range);
// Adds --fit, for a program whose table does not show the fit.
void add_fit(Command& command, std::string help, Range& range, const OutputOptions& output);

void add_count(Command& command, std::string names, std::string help, std::uint64_t& target, std::uint64_t least = 0,
               std::uint64_t most = kNoLimit);
void add_real(Command& command, std::string names, std::string help, double& target);
void add_seed(Command& command, std::string_view purpose, std::uint64_t& seed);
// Adds --fraction and --seed, which choose the rare words.
void add_rare_words(Command& command, Fraction& fraction, std::uint64_t& seed);

// Adds an option whose value is one of `names`, which are in the order of the enumeration.
void add_choice(Command& command, std::string name, std::string_view help, std::span<const std::string_view> names,
                std::size_t preset, std::function<void(std::size_t)> set);
template <class Enum>
void add_choice(Command& command, std::string name, std::string_view help, std::span<const std::string_view> names,
                Enum& target) {
  add_choice(command, std::move(name), help, names, static_cast<std::size_t>(target),
             [&target](std::size_t index) { target = static_cast<Enum>(index); });
}

}  // namespace wordlaws
