// Null models: sequences of a text's length that keep some of what it has, to show what its statistics owe to the rest.
#pragma once

#include "laws/law.h"

namespace wordlaws {

struct NullModel {
  enum Kind { kShuffle, kShuffleWithin, kShuffleDocuments, kShuffleBlocks, kSimon, kPitmanYor, kHybrid };
  static constexpr std::array<std::string_view, 7> kNames{
      "shuffle", "shuffle-within", "shuffle-documents", "shuffle-blocks:N", "simon", "pitman-yor", "hybrid"};
  // Throws UsageError unless the text is like one of those.
  explicit NullModel(std::string_view text);

  bool is_shuffle() const { return kind < kSimon; }

  std::string name;
  Kind kind;
  std::uint64_t block = 0;
};

// This is the middle 95% of the replicates' values at one x of a curve.
struct BandPoint {
  double x, low, high;
};

struct Control {
  NullModel model;
  Json::Object parameters{};  // These are those of the fitted process, if it is one.
  // For each statistic that is compared, a row says where the text's falls among the replicates'.
  std::vector<Summary> rows{};
  std::vector<std::vector<BandPoint>> bands{};  // There is one for each of the text's curves.

  // Returns the parameters and the rows, as a summary has them.
  Json json() const;
};

// These are the keys of those rows.
inline constexpr std::array<std::string_view, 9> kControlColumns{
    "control", "figure", "text", "low", "median", "high", "below", "replicates", "parameters"};

Control measure_control(const NullModel& model, const Corpus& corpus, const Measurement& text, LawOptions options,
                        std::uint64_t replicates);

}  // namespace wordlaws
