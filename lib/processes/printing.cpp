#include "processes/printing.h"

#include <fmt/format.h>

#include "core/context.h"
#include "core/pipeline.h"
#include "io/digits.h"

namespace wordlaws {

void write_process(const ProcessOptions& options, std::uint64_t length, const Sink& sink) {
  constexpr std::uint64_t kBlock = 1 << 15;
  struct Tokens {
    Buffer<std::uint32_t> words;
    Bytes text;
  };
  Process process(options);
  std::uint64_t generated = 0, printed = 0;
  run_pipeline<Tokens>(
      [&](Tokens& tokens) {
        tokens.words.resize(std::min(kBlock, length - generated));
        process.generate(tokens.words);
        generated += tokens.words.size();
        return !tokens.words.empty();
      },
      [](Tokens& tokens) {
        tokens.text.clear();
        char* out = tokens.text.room(tokens.words.size() * (kLongestCount + 2));
        for (const std::uint64_t word : tokens.words) {
          *out++ = 'w';
          out = write_count(out, word + 1);
          *out++ = '\n';
        }
        tokens.text.extend_to(out);
      },
      [&](const Tokens& tokens) {
        sink(tokens.text.view());
        printed += tokens.words.size();
        progress([&] { return fmt::format("{} of {} million tokens", printed / 1'000'000, length / 1'000'000); });
      });
}

}  // namespace wordlaws
