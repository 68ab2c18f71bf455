#include "runs/play.h"

#include <fmt/format.h>

#include <filesystem>
#include <numeric>
#include <set>
#include <unordered_map>

#include "core/parse.h"
#include "game/kernels/cpu.h"
#include "runs/checkpoint.h"
#include "runs/evaluation.h"
#include "runs/run_dumps.h"
#include "runs/run_files.h"

namespace wordlaws {
namespace {

Checkpoint checkpoint_of(const std::string& folder) {
  if (!std::filesystem::is_directory(folder)) throw Error(folder + " is not the directory of a run of ecgame-train");
  return Checkpoint(RunFiles{folder}.checkpoint());
}

// It holds a run's agents, for any space that is like the run's own.
struct Players {
  Players(const Checkpoint& checkpoint, const Space& space)
      : model(*backend, checkpoint.settings(), space, nn::Use::kEvaluation) {
    checkpoint.restore_agents(model);
  }

  std::unique_ptr<nn::Backend> backend = make_cpu_backend();
  Model model;
};

// Returns a meaning as the trained space numbers its values. A Dyck string is padded.
std::vector<int> values_of(const std::string& text, const Space& trained, bool may_be_short) {
  const auto names = split(text, ',');
  if (names.size() > static_cast<std::size_t>(trained.width) ||
      (names.size() < static_cast<std::size_t>(trained.width) && !may_be_short))
    throw Error(fmt::format("the meaning {} does not have the run's {} values", in_quotes(text), trained.width));
  std::vector<int> values(trained.width);
  for (std::size_t i = 0; i < names.size(); ++i) {
    double value = to_real(names[i]).value_or(-1), known = trained.classes;
    if (!trained.labels.empty()) {
      const std::vector<std::string>& labels = trained.labels[i];
      value = static_cast<double>(std::find(labels.begin(), labels.end(), names[i]) - labels.begin());
      known = static_cast<double>(labels.size());
    }
    if (value < 0 || value >= known || value != std::floor(value))
      throw Error(
          fmt::format("the run knows no value {}, which the meaning {} has", in_quotes(names[i]), in_quotes(text)));
    values[i] = static_cast<int>(value);
  }
  return values;
}

// All of them are in one split, within which any distractors are drawn.
Space given_space(const std::string& path, const Space& trained, const Settings& settings) {
  Space given = trained.dimensions > 0 ? read_vectors(path) : read_space(path);
  if (given.dimensions != trained.dimensions)
    throw Error(
        fmt::format("{}: its vectors have {} values, and the run's {}", path, given.dimensions, trained.dimensions));
  if (given.dimensions == 0) {
    Space numbered{trained.width, trained.classes, {}, given.frequencies, {}, trained.labels};
    for (int i = 0; i < given.size(); ++i) {
      const std::vector<int> values =
          values_of(given.text_of(given.meaning(i)), trained, settings.space.starts_with("dyck:"));
      numbered.values.insert(numbered.values.end(), values.begin(), values.end());
    }
    given = std::move(numbered);
  }
  given.is_test.assign(given.size(), false);
  return given;
}

// A meaning that the run did not train on is a test meaning. A long vector is known by its row only in its own file.
void mark_unseen(Language& language, const Space& trained, const Space& given) {
  std::set<std::string> seen;
  for (int i = 0; i < trained.size(); ++i) {
    const bool is_named_by_row = trained.dimensions > 1 && !trained.text_of(trained.meaning(i)).contains(',');
    if (!trained.is_test[i] && (!is_named_by_row || trained.digest == given.digest))
      seen.insert(trained.text_of(trained.meaning(i)));
  }
  for (Utterance& said : language.utterances) said.is_test = !seen.contains(said.meaning);
}

// Pads the message, and throws unless the receiver's channel has it.
void append_heard(const Message& message, const MessageSpace& channel, std::vector<int>& symbols) {
  const auto length = static_cast<int>(message.size()),
             letters = length - (channel.has_eos && length > 0 && message.back() == 0 ? 1 : 0);
  const auto is_unknown = [&](int symbol) { return symbol >= channel.alphabet; };
  if (letters > channel.chosen() || length > channel.max_length || (!channel.has_eos && length < channel.max_length) ||
      std::any_of(message.begin(), message.end(), is_unknown)) {
    throw Error(fmt::format("the receiver cannot hear {}: its messages have {} {} symbols below {}",
                            in_quotes(joined(message)), channel.has_eos ? "with their EOS up to" : "exactly",
                            channel.max_length, channel.alphabet));
  }
  symbols.insert(symbols.end(), message.begin(), message.end());
  symbols.resize(symbols.size() + channel.max_length - length);
}

Language listen(const Checkpoint& receiver, const Space& space, const Language& spoken) {
  const Settings& settings = receiver.settings();
  if (!spoken.symbol_names.empty()) throw Error("the messages' symbols must be numbers");
  if (settings.discriminates() && (!spoken.has_meanings() || space.size() < 2))
    throw Error("this receiver points at candidates, so it needs two meanings or more, and one for each message");
  std::unordered_map<std::string, int> numbers;
  for (int i = 0; i < space.size() && spoken.has_meanings(); ++i) numbers.emplace(space.text_of(space.meaning(i)), i);
  std::vector<int> meanings, symbols;
  for (const Utterance& said : spoken.utterances) {
    if (spoken.has_meanings() && !numbers.contains(said.meaning))
      throw Error(
          fmt::format("{} is not one of the run's meanings; list yours with --meanings", in_quotes(said.meaning)));
    meanings.push_back(spoken.has_meanings() ? numbers.at(said.meaning) : 0);
    append_heard(said.message, settings.messages(), symbols);
  }
  Players players(receiver, space);
  Language heard = language_heard(players.model, meanings, symbols);
  for (std::size_t i = 0; i < meanings.size(); ++i) {
    Utterance& said = heard.utterances[i];
    said.weight = spoken.utterances[i].weight;
    if (spoken.has_meanings()) continue;
    said.meaning.clear();
    said.right.reset();
    said.is_test = false;
  }
  return heard;
}

}  // namespace

Language play_run(const PlayOptions& options) {
  const Checkpoint own = checkpoint_of(options.run);
  const std::optional<Checkpoint> other =
      options.receiver.empty() ? std::nullopt : std::optional(checkpoint_of(options.receiver));
  const Space trained = own.space();
  if (other && !trained.is_like(other->space()))
    throw Error(options.receiver + " was trained on meanings of another kind");
  if (other && other->settings().fixed_length != own.settings().fixed_length)
    throw Error("only one of the two runs has an EOS, so 0 means different things to them");
  Space space = options.meanings.empty() ? trained : given_space(options.meanings, trained, own.settings());
  const double total = std::accumulate(space.frequencies.begin(), space.frequencies.end(), 0.0);
  if (total == 0) throw Error(options.meanings + ": no meaning has a weight above 0");
  if (!options.meanings.empty())
    std::for_each(space.frequencies.begin(), space.frequencies.end(), [&](double& weight) { weight /= total; });
  if (own.settings().discriminates() && space.size() < 2)
    throw Error("a game of candidates needs two meanings or more");

  Language language;
  if (options.messages.empty()) {
    Players players(own, space);
    language = language_of(players.model);
  } else {
    DumpOptions reading;
    reading.eos.emplace(own.settings().fixed_length ? std::nullopt : std::optional(0));
    language = read_dump(options.messages, reading).language;
  }
  if (other || !options.messages.empty()) language = listen(other ? *other : own, space, language);
  if (!options.meanings.empty() && language.has_meanings()) mark_unseen(language, trained, space);
  return language;
}

}  // namespace wordlaws
