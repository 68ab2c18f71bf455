// A language as a token stream.
#pragma once

#include <functional>

#include "language/segmentation.h"

namespace wordlaws {

enum class MessageUnit { kMessage, kSymbol, kSegment };
inline constexpr std::array<std::string_view, 3> kMessageUnits{"message", "symbol", "segment"};

struct SpeechOptions {
  MessageUnit unit = MessageUnit::kMessage;
  double threshold = 0.5;
  std::uint64_t sample = 0, seed = 1;  // With no sample, each utterance comes once.
};

class TokenWriter {
 public:
  TokenWriter(const Language& language, const SpeechOptions& options);
  std::string lines_of(const Utterance& said) const;

  // Passes the numbers of the utterances to print, with how many came before, a piece at a time.
  void for_each_piece(const std::function<void(std::span<const int> rows, std::uint64_t first)>& visit) const;
  void write(const Sink& sink) const;

 private:
  const Language& language_;
  SpeechOptions options_;
  std::optional<Segmenter> segmenter_;
};

}  // namespace wordlaws
