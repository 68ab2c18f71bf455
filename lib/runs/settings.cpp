#include "runs/settings.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>

#include "core/error.h"
#include "core/parse.h"
#include "runs/combinations.h"

namespace wordlaws {
namespace {

using Names = std::vector<std::string_view>;

// This says how one kind of value is read and written.
template <class T>
struct Codec {
  std::string metavar;
  std::function<T(std::string_view)> parse;
  std::function<std::string(const T&)> print = [](const T& value) {
    if constexpr (!fmt::is_formattable<T>::value || std::is_enum_v<T>) {
      return std::string();
    } else {
      return fmt::format("{}", value);
    }
  };
};

template <class T>
Codec<T> whole(std::uint64_t least, std::uint64_t most = std::numeric_limits<T>::max()) {
  return {"N", [=](std::string_view text) { return static_cast<T>(parse_count(text, least, most)); }};
}

enum Lower { kFromZero, kAboveZero };
Codec<double> real(Lower lower, double most = 1e6) {
  return {"X", [=](std::string_view text) {
            const double value = parse_real(text);
            if ((lower == kFromZero ? value >= 0 : value > 0) && value <= most) return value;
            throw UsageError(fmt::format("{} is not {} 0 and at most {}", in_quotes(text),
                                         lower == kFromZero ? "at least" : "above", most));
          }};
}

template <class Enum>
Codec<Enum> one_of(const Names& names) {
  return {fmt::format("{}", fmt::join(names, "|")),
          [=](std::string_view text) { return static_cast<Enum>(parse_choice(text, names)); },
          [=](Enum value) { return std::string(names[static_cast<std::size_t>(value)]); }};
}

template <class T>
Codec<std::optional<T>> or_word(const std::string& word, const Codec<T>& codec) {
  return {codec.metavar + "|" + word,
          [=](std::string_view text) { return text == word ? std::nullopt : std::optional(codec.parse(text)); },
          [=](const std::optional<T>& value) { return value ? codec.print(*value) : word; }};
}

// Returns the names of a table's entries.
template <class Table>
Names names_in(const Table& table) {
  Names names;
  for (const auto& entry : table) names.push_back(entry.name);
  return names;
}

// A receiver is any cell, or after them the Stack LSTM.
Codec<ReceiverKind> receiver_kind() {
  Names names = names_in(nn::kCells);
  names.emplace_back("stack");
  const Codec<nn::CellKind> cells = one_of<nn::CellKind>(names);
  return {
      cells.metavar,
      [=](std::string_view text) {
        return text == names.back() ? ReceiverKind{.has_stack = true} : ReceiverKind{.cell = cells.parse(text)};
      },
      [=](const ReceiverKind& kind) { return kind.has_stack ? std::string(names.back()) : cells.print(kind.cell); }};
}

Codec<bool> truth() {
  return {"", [](std::string_view text) { return parse_choice(ascii_lower(text), Names{"false", "true"}) == 1; }};
}

Codec<std::string> words(std::string metavar) {
  return {std::move(metavar), [](std::string_view text) {
            if (text.find_first_of("\r\n") != std::string_view::npos)
              throw UsageError("a value cannot hold a line break");
            return std::string(text);
          }};
}

Codec<std::string> or_none(const Codec<std::string>& codec) {
  return {codec.metavar, [=](std::string_view text) { return text == "none" ? "" : codec.parse(text); },
          [](const std::string& value) { return value.empty() ? "none" : value; }};
}

template <class T, class Owner>
SettingField field(std::string name, T Owner::* member, const Codec<T>& codec, std::string help,
                   SettingField::Role role = SettingField::kGame) {
  return {std::move(name),
          codec.metavar,
          std::move(help),
          [member, parse = codec.parse](Settings& settings, std::string_view text) { settings.*member = parse(text); },
          [member, print = codec.print](const Settings& settings) { return print(settings.*member); },
          role};
}

SettingField only_if(bool (*applies)(const Settings&), std::string otherwise, SettingField made) {
  made.applies = applies;
  made.otherwise = std::move(otherwise);
  return made;
}

SettingField detailed(SettingField made, std::string details) {
  made.details = std::move(details);
  return made;
}

SettingField meaning_coder() {
  struct Coder {
    std::string_view name;
    MeaningReader reader;
    MeaningWriter writer;
  };
  static constexpr std::array kCoders{Coder{"linear", MeaningReader::kLinear, MeaningWriter::kLinear},
                                      Coder{"lstm", MeaningReader::kLstm, MeaningWriter::kLstm},
                                      Coder{"lstm-linear", MeaningReader::kLstm, MeaningWriter::kLinear},
                                      Coder{"lstm-blind", MeaningReader::kLstm, MeaningWriter::kBlindLstm}};
  return {.name = "meaning-coder",
          .metavar = fmt::format("{}", fmt::join(names_in(kCoders), "|")),
          .help = "Set both: linear, or an LSTM reader with the LSTM, linear or blind writer",
          .parse =
              [](Settings& settings, std::string_view text) {
                const Coder& coder = kCoders.at(parse_choice(text, names_in(kCoders)));
                settings.meaning_reader = coder.reader;
                settings.meaning_writer = coder.writer;
              },
          .print = [](const Settings& /*settings*/) { return std::string(); },
          .role = SettingField::kShorthand};
}

std::vector<SettingField> make_fields() {
  using S = Settings;
  constexpr int kWidest = 1 << 16;
  const auto stack = [](const S& s) { return s.receiver.has_stack; };
  const auto vae = [](const S& s) { return s.has_beta(); };
  const auto plain = [](const S& s) { return !s.receiver.has_stack; };
  const auto has_eos = [](const S& s) { return !s.fixed_length; };
  const auto relaxed = [](const S& s) { return s.is_relaxed(); };
  const auto iterated = [](const S& s) { return s.generations > 1; };
  constexpr int kMostLayers = 16, kMostAgents = 1000;
  const auto bound = [](const std::string& action, double GameSettings::* member) {
    return only_if([](const S& s) { return s.receiver.has_stack && s.branching != nn::Branching::kLeft; },
                   "without a stack of learned or random branching",
                   field(action + "-bound", member, real(kAboveZero), "Greatest strength of a " + action));
  };
  return {
      detailed(field("space", &S::space, words("SPACE"),
                     "Meanings: zipf:N, uniform:N, attributes:N,V, dyck:K,L, file:PATH or vectors:PATH"),
               "There may be up to 4,194,304 meanings. A file is a TSV or CSV table with a column meaning, "
               "of names or numbers joined by commas, and optionally weight and split (train or test). Vectors are the "
               "rows of a .npy file or of a table of numbers."),
      field("test-fraction", &S::test_fraction, or_word("auto", real(kFromZero, 0.99)),
            "Share that the seed holds out; auto is 0.1 for attributes, dyck and vectors, else 0"),
      field("task", &S::task, one_of<TaskKind>({"reconstruction", "discrimination"}),
            "Whether the receiver writes the meaning out, or points at it"),
      only_if([](const S& s) { return s.discriminates(); }, "without --task discrimination",
              field("candidates", &S::candidates, or_word("batch", whole<int>(2, kWidest)),
                    "The target and its distractors; batch takes the batch's targets")),
      field("meaning-reader", &S::meaning_reader, one_of<MeaningReader>({"linear", "lstm"}),
            "How the sender reads a Dyck string"),
      field("meaning-writer", &S::meaning_writer, one_of<MeaningWriter>({"linear", "lstm", "lstm-blind"}),
            "How the receiver guesses a Dyck string"),
      meaning_coder(),
      field("alphabet", &S::alphabet, whole<int>(2, kWidest), "Symbols, counting EOS"),
      field("max-length", &S::max_length, whole<int>(1, 10'000), "Longest message, counting EOS"),
      field("fixed-length", &S::fixed_length, truth(), "Give every message the longest length, with no EOS"),
      only_if(has_eos, "with --fixed-length",
              field("final-eos", &S::final_eos, one_of<FinalEos>({kFinalEos.begin(), kFinalEos.end()}),
                    "Whether the last position must be EOS")),
      field("noise", &S::noise, real(kFromZero, 1), "Probability that training changes a symbol other than EOS"),
      field("sender", &S::sender, one_of<nn::CellKind>(names_in(nn::kCells)), "The sender's cell"),
      field("receiver", &S::receiver, receiver_kind(), "The receiver's cell"),
      only_if(stack, "without --receiver stack",
              field("branching", &S::branching, one_of<nn::Branching>({"learned", "left", "random"}),
                    "The stack's strengths")),
      bound("pop", &S::pop_bound),
      bound("push", &S::push_bound),
      bound("read", &S::read_bound),
      only_if(stack, "without --receiver stack",
              field("guess-from", &S::guess_from, one_of<nn::StackOutput>({"read", "controller"}),
                    "Guess from the last vector read from the stack, or from its controller's last state")),
      only_if(stack, "without --receiver stack",
              field("stack-norm", &S::stack_norm, truth(), "Give each vector pushed a learnt layer normalisation")),
      field("hidden", &S::hidden, whole<int>(1, kWidest), "Size of the sender's state"),
      field("receiver-hidden", &S::receiver_hidden, whole<int>(0, kWidest),
            "Size of the receiver's state; 0 is as --hidden"),
      field("embedding", &S::embedding, whole<int>(1, kWidest), "Size of a symbol's vector"),
      field("receiver-embedding", &S::receiver_embedding, whole<int>(0, kWidest),
            "The same for the receiver; 0 is as --embedding"),
      field("sender-layers", &S::sender_layers, whole<int>(1, kMostLayers), "The sender's cells above one another"),
      only_if(plain, "with --receiver stack",
              field("receiver-layers", &S::receiver_layers, whole<int>(1, kMostLayers), "The receiver's")),
      detailed(field("layer-norm", &S::layer_norm, truth(),
                     "Normalise the states of the sender and of a stack's controller"),
               "Without it, training is slow to start."),
      only_if(
          plain, "with --receiver stack, which --layer-norm normalises",
          field("receiver-layer-norm", &S::receiver_layer_norm, truth(), "Normalise the states of a plain receiver")),
      only_if(plain, "with --receiver stack",
              field("dropout", &S::dropout, real(kFromZero, 0.99),
                    "Share of a plain receiver's outputs that training drops")),
      field("estimator", &S::estimator, one_of<EstimatorKind>({"reinforce", "gumbel", "straight-through"}),
            "How the sender gets its gradient"),
      only_if(relaxed, "under --estimator reinforce",
              field("temperature", &S::temperature, real(kAboveZero), "Of Gumbel-Softmax, at the start")),
      only_if(relaxed, "under --estimator reinforce",
              field("learn-temperature", &S::learns_temperature, truth(), "Make it one of the sender's weights")),
      only_if([](const S& s) { return s.is_relaxed() && !s.learns_temperature; },
              "under --estimator reinforce, or on a learnt temperature",
              field("temperature-decay", &S::temperature_decay, real(kAboveZero, 1), "Multiplies it at every step")),
      only_if([](const S& s) { return s.temperature_decay < 1; }, "without --temperature-decay",
              field("min-temperature", &S::min_temperature, real(kAboveZero), "Where that decay ends")),
      field("objective", &S::objective, one_of<ObjectiveKind>(names_in(objective_types())),
            "The plain game, the joint likelihood, or beta-VAE"),
      only_if([](const S& s) { return s.has_prior(); }, "without --objective joint or vae",
              field("prior", &S::prior, words("PRIOR"),
                    "The prior: learned, uniform, monkey, intermediate:ETA, penalty:ALPHA or gamma:K,LAMBDA")),
      only_if(vae, "without --objective vae",
              field("beta", &S::beta, or_word("rewo", real(kFromZero)), "Weight of the KL term")),
      only_if([](const S& s) { return s.has_beta() && !s.beta; }, "without --objective vae and --beta rewo",
              field("rewo-target", &S::rewo_target, real(kAboveZero), "The loss under which REWO raises beta")),
      only_if([](const S& s) { return !s.has_beta() && !s.is_relaxed(); },
              "under Gumbel-Softmax, or under --objective vae, whose baseline is a critic",
              detailed(field("baseline", &S::baseline, one_of<BaselineKind>({"running", "per-input"}),
                             "The sender's baseline"),
                       "With per-input it learns much faster.")),
      only_if([](const S& s) { return !s.is_relaxed(); }, "under Gumbel-Softmax",
              field("entropy", &S::entropy, or_word("auto", real(kFromZero)),
                    "Entropy regulariser; auto is 0.5, or 0 under vae")),
      only_if([](const S& s) { return !s.lazy && !s.fixed_length; }, "with --lazy or --fixed-length",
              field("length-penalty", &S::length_penalty, real(kFromZero), "Cost of a symbol")),
      field("loss-divisor", &S::loss_divisor, or_word("attributes", real(kAboveZero)),
            "Divides the receiver's loss; attributes makes it their mean"),
      field("impatient", &S::impatient, truth(), "Average the receiver's loss over every prefix"),
      only_if(has_eos, "with --fixed-length",
              field("lazy", &S::lazy, truth(), "Make the length penalty accuracy^45 / --lazy-divisor")),
      only_if([](const S& s) { return s.lazy; }, "without --lazy",
              field("lazy-divisor", &S::lazy_divisor, real(kAboveZero), "Divides the lazy speaker's penalty")),
      field("batch", &S::batch, whole<int>(1, 1 << 24), "Games a step"),
      field("learning-rate", &S::learning_rate, real(kAboveZero, 1e38), "Adam's rate"),
      field("sender-learning-rate", &S::sender_learning_rate, or_word("auto", real(kAboveZero, 1e38)),
            "The sender's own; auto is as --learning-rate"),
      field("receiver-learning-rate", &S::receiver_learning_rate, or_word("auto", real(kAboveZero, 1e38)),
            "The receiver's own"),
      field("l2", &S::l2, real(kFromZero), "L2 weight, added to the gradient"),
      detailed(field("senders", &S::senders, whole<int>(1, kMostAgents), "Senders in the population"),
               "Each step draws one sender and one receiver."),
      field("receivers", &S::receivers, whole<int>(1, kMostAgents), "Receivers in the population"),
      field("reset-every", &S::reset_every, whole<std::uint64_t>(0),
            "Steps after which the oldest receiver is replaced; 0 is never"),
      field("generations", &S::generations, whole<std::uint64_t>(1),
            "Generations of iterated learning, which share the steps equally"),
      only_if(iterated, "without --generations",
              field("imitation-steps", &S::imitation_steps, whole<std::uint64_t>(0),
                    "Steps in which a new sender imitates the last")),
      only_if(iterated, "without --generations",
              field("listening-steps", &S::listening_steps, whole<std::uint64_t>(0),
                    "Steps in which the new receiver then learns alone")),
      detailed(field("sender-from", &S::sender_from, or_none(words("RUN")),
                     "Start the senders from this run's, or from a .safetensors file"),
               "The run's split is kept. With no --space, --preset or --config, so are its settings. Of a folder made "
               "by --seeds, each seed takes its own run."),
      field("receiver-from", &S::receiver_from, or_none(words("RUN")), "The same for the receivers"),
      field("freeze", &S::freeze, one_of<Frozen>({"none", "sender", "receiver"}), "The agent that does not learn"),
      field("stop-at", &S::stop_at, or_word("never", real(kAboveZero, 1)),
            "End at the first report with this plain training accuracy"),
      field("seed", &S::seed, whole<std::uint64_t>(0), "Seed of the weights, the split and every draw",
            SettingField::kSeed),
      field("steps", &S::steps, whole<std::uint64_t>(0), "Steps in all", SettingField::kProgress),
      field("report-every", &S::report_every, whole<std::uint64_t>(1), "Steps between evaluations",
            SettingField::kProgress),
      field("dump-every", &S::dump_every, whole<std::uint64_t>(0), "Steps between language tables in --out; 0 is never",
            SettingField::kProgress),
      field("precision", &S::precision, or_word("auto", one_of<nn::Precision>({"f32", "bf16"})),
            "Of the products in training; auto is bf16 where the device has it", SettingField::kProgress),
      field("device", &S::device, one_of<Device>({"cpu", "cuda"}), "Where to train", SettingField::kProgress),
  };
}

}  // namespace

const std::vector<SettingField>& setting_fields() {
  static const std::vector<SettingField> fields = make_fields();
  return fields;
}

const SettingField& setting_field(std::string_view name) {
  for (const SettingField& candidate : setting_fields()) {
    if (candidate.name == name) return candidate;
  }
  throw UsageError("no setting is called " + in_quotes(name) + "; see ecgame-train --help");
}

void settle(Settings& settings) {
  if (settings.receiver_hidden == 0) settings.receiver_hidden = settings.hidden;
  if (settings.receiver_embedding == 0) settings.receiver_embedding = settings.embedding;
  if (!settings.entropy) settings.entropy = objective_type(settings.objective).default_entropy;
  // This makes the settings of equal runs equal.
  for (const SettingField& each : setting_fields()) {
    if (each.applies != nullptr && !each.applies(settings)) each.parse(settings, each.print(Settings()));
  }
  check_combinations(settings);
}

}  // namespace wordlaws
