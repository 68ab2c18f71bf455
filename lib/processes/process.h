// Tanaka-Ishii's three random processes. With t tokens and K types so far, and S_i uses of word i:
//
//                 new word           old word i
//   Simon         α                  (1 − α) S_i / t
//   Pitman-Yor    (aK + b)/(t + b)   (S_i − a)/(t + b)
//   hybrid        η, as Pitman-Yor   (1 − η) S_i / t
#pragma once

#include <cstdint>
#include <span>

#include "core/buffer.h"
#include "core/random.h"

namespace wordlaws {

enum class ProcessKind { kSimon, kPitmanYor, kHybrid };

struct ProcessOptions {
  ProcessKind kind = ProcessKind::kSimon;
  double alpha = 0.1;        // It is for Simon's process.
  double a = 0.68, b = 0.8;  // They are for the others.
  std::uint64_t seed = 1;
};

// Takes constant time and at most 4 bytes a token.
class Process {
 public:
  // Throws UsageError for impossible parameters. Replicates of one seed are independent.
  explicit Process(const ProcessOptions& options, std::uint64_t replicate = 0);

  // Fills `words` with the next tokens, numbered from 0 in order of first use.
  void generate(std::span<std::uint32_t> words);

 private:
  template <ProcessKind kKind>
  void generate_batch(std::span<std::uint32_t> words);

  ProcessOptions options_;
  Random random_;
  std::uint64_t replicate_, tokens_ = 0, types_ = 0;
  Buffer<std::uint32_t> urn_;  // It holds what can be copied: every token, or for Pitman-Yor every repeat.
};

}  // namespace wordlaws
