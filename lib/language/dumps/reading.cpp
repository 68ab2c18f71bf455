#include "language/dumps/reading.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/context.h"
#include "core/parse.h"
#include "io/encoding.h"
#include "io/npy.h"

namespace wordlaws {
namespace {

void strip_padding(Language& language) {
  for (Utterance& said : language.utterances) {
    while (!said.message.empty() && said.message.back() == -1) said.message.pop_back();
    if (std::ranges::contains(said.message, -1)) throw Error("a symbol follows the padding -1");
  }
}

std::optional<int> eos_of(const Language& language, RawDump::Zero zero) {
  if (zero == RawDump::kStated) return language.eos;
  bool any = false, only_trails = true, ends_all = true;
  for (const Utterance& said : language.utterances) {
    const auto first = std::find(said.message.begin(), said.message.end(), 0);
    any = any || first != said.message.end();
    only_trails = only_trails && std::all_of(first, said.message.end(), [](int symbol) { return symbol == 0; });
    ends_all = ends_all && !said.message.empty() && said.message.back() == 0;
  }
  if (!any) return zero == RawDump::kOnlyIfTrailing ? std::optional(0) : std::nullopt;
  if (only_trails && zero != RawDump::kUsuallySymbol) return 0;
  if (!only_trails && !ends_all && zero != RawDump::kOnlyIfTrailing) return std::nullopt;
  throw Error("the symbol 0 may or may not be EOS here; say which with --eos 0 or --eos none");
}

void add_verdicts(Language& language, const std::string& path) {
  try {
    const Array verdicts = NpyFile(read_file(path)).array();
    if (verdicts.values.size() != language.utterances.size())
      throw Error("it does not have one value for each message");
    for (std::size_t i = 0; i < verdicts.values.size(); ++i) {
      if (verdicts.values[i] != 0 && verdicts.values[i] != 1) throw Error("a value is neither 1 nor 0");
      language.utterances[i].right = verdicts.values[i] == 1;
    }
  } catch (const Error& error) {
    throw Error(fmt::format("--accuracy {}: {}", path, error.what()));
  }
}

void settle_language(Language& language, RawDump::Zero zero, Weighting weighting, const DumpOptions& options) {
  auto& all = language.utterances;
  if (all.empty()) throw Error("there are no messages");
  strip_padding(language);
  if (!language.symbol_names.empty() && options.eos.value_or(std::nullopt))
    throw UsageError("--eos needs symbols that are numbers");
  language.eos = options.eos ? *options.eos : language.symbol_names.empty() ? eos_of(language, zero) : std::nullopt;
  if (weighting != Weighting::kAuto) language.listed_tokens.reset();
  if (!options.accuracy.empty()) add_verdicts(language, options.accuracy);
  for (std::size_t i = 0; i < all.size(); ++i) {
    Message& message = all[i].message;
    message.resize(std::min<std::size_t>(
        message.size(), std::find(message.begin(), message.end(), language.eos) - message.begin() + 1));
    if (weighting != Weighting::kAuto)
      all[i].weight = weighting == Weighting::kZipf ? 1 / static_cast<double>(i + 1) : 1;
  }
  if (options.part.value_or(Part::kAll) != Part::kAll) {
    if (!language.has_split()) throw UsageError("--split has no effect on a language with no test meanings");
    std::erase_if(all, [&](const Utterance& said) { return said.is_test != (options.part == Part::kTest); });
  }
  double total = 0;
  for (const Utterance& said : all) total += said.weight;
  if (total == 0) throw Error("no message has a weight above 0");
  for (Utterance& said : all) said.weight /= total;
}

}  // namespace

std::vector<Dump> settle_dumps(RawDump raw, const std::string& name, const DumpOptions& options) {
  const Weighting weighting = options.weighting != Weighting::kAuto ? options.weighting : raw.weighting;
  const std::string weights(weighting == Weighting::kAuto ? "stated"
                                                          : kWeightings.at(static_cast<std::size_t>(weighting)));
  std::vector<Dump> dumps;
  try {
    if (raw.languages.empty()) throw Error("there are no messages");
    for (Language& language : raw.languages) {
      settle_language(language, raw.zero, weighting, options);
      dumps.push_back({std::move(language), raw.format, weights, dumps.size() + 1});
    }
  } catch (const UsageError&) {
    throw;
  } catch (const Error& error) {
    throw Error(name + ": " + error.what());
  }
  if (const auto eos = dumps.back().language.eos; raw.format != "language table" && raw.format != "arrays") {
    note(fmt::format("{}: {}; {} (see --eos); {} weights (see --weights)", name, raw.format,
                     eos ? fmt::format("EOS is {}", *eos) : "no EOS", weights));
  }
  return dumps;
}

std::vector<Dump> read_file_dumps(const std::string& path, const DumpOptions& options) {
  Stream stream = open_text(path, "").stream;
  return settle_dumps(read_raw_dump(stream, options.is_counts), stream.name(), options);
}

}  // namespace wordlaws
