#include "processes/process.h"

#include <fmt/format.h>

#include <array>
#include <limits>

#include "core/error.h"

namespace wordlaws {
namespace {
constexpr std::size_t kProcessBatch = 256;
}

Process::Process(const ProcessOptions& options, std::uint64_t replicate)
    : options_(options), random_(options.seed, Purpose::kProcess), replicate_(replicate) {
  if (options.kind == ProcessKind::kSimon) {
    if (options.alpha < 0 || options.alpha > 1)
      throw UsageError(fmt::format("--alpha is {}; it must be from 0 to 1", options.alpha));
  } else if (options.a < 0 || options.a >= 1) {
    throw UsageError(fmt::format("-a is {}; it must be at least 0 and below 1", options.a));
  } else if (options.b <= -options.a) {
    throw UsageError(fmt::format("-b is {}; it must be above -a, which is {}", options.b, 0 - options.a));
  }
}

// Whether a token is new, and which place in the urn it copies, depend on t and K but not on any word. So a batch
// decides first and copies afterwards, and the cache misses of its copies overlap.
template <ProcessKind kKind>
void Process::generate_batch(std::span<std::uint32_t> words) {
  constexpr bool kPitmanYor = kKind == ProcessKind::kPitmanYor;
  const double a = options_.a, b = options_.b;
  const std::size_t skipped = tokens_ % 4;
  std::array<std::uint64_t, kProcessBatch + 4> bits;
  for (std::size_t i = 0; i < words.size() + skipped; i += 4) {
    const auto draws = random_.at((tokens_ + i) / 4, replicate_);
    std::copy(draws.begin(), draws.end(), &bits[i]);
  }

  std::array<const std::uint32_t*, kProcessBatch> sources;
  std::array<std::uint32_t*, kProcessBatch> places;
  std::uint32_t* const urn = urn_.room(words.size()) - urn_.size();
  auto t = static_cast<std::int64_t>(tokens_), types = static_cast<std::int64_t>(types_);
  // One uniform number serves for both choices: how far it lies past the share of new words is uniform too.
  const auto pick = [](double place, std::int64_t size) {
    return std::min(static_cast<std::int64_t>(place), size - 1);
  };
  for (std::size_t i = 0; i < words.size(); ++i, ++t) {
    const auto real_t = static_cast<double>(t), k = static_cast<double>(types);
    const double total = kKind == ProcessKind::kSimon ? 1 : real_t + b;
    const double new_share = kKind == ProcessKind::kSimon ? options_.alpha : a * k + b;
    const double past = unit_interval(bits[i + skipped]) * total - new_share;
    places[i] = urn + (kPitmanYor ? t - types : t);  // A new word of Pitman-Yor's is overwritten by the next repeat.
    sources[i] = &words[i];
    if (past < 0 || t == 0) [[unlikely]] {
      words[i] = static_cast<std::uint32_t>(types++);
    } else if (!kPitmanYor) {
      sources[i] = urn + pick(past * real_t / (total - new_share), t);
    } else if (past < (1 - a) * k || t == types) [[unlikely]] {
      // Since S_i − a = (1 − a) + (S_i − 1), it is a uniform type, or else a uniform earlier repeat.
      words[i] = static_cast<std::uint32_t>(pick(past / (1 - a), types));
    } else {
      sources[i] = urn + pick(past - (1 - a) * k, t - types);
    }
    __builtin_prefetch(sources[i]);
  }
  if (types > std::numeric_limits<std::uint32_t>::max())
    throw Error("over 4,294,967,295 different words; generate fewer");
  for (std::size_t i = 0; i < words.size(); ++i) *places[i] = words[i] = *sources[i];
  tokens_ = static_cast<std::uint64_t>(t);
  types_ = static_cast<std::uint64_t>(types);
  urn_.resize(kPitmanYor ? tokens_ - types_ : tokens_);
}

void Process::generate(std::span<std::uint32_t> words) {
  for (std::size_t begin = 0; begin < words.size(); begin += kProcessBatch) {
    const auto batch = words.subspan(begin, std::min(kProcessBatch, words.size() - begin));
    switch (options_.kind) {
      case ProcessKind::kSimon:
        generate_batch<ProcessKind::kSimon>(batch);
        break;
      case ProcessKind::kPitmanYor:
        generate_batch<ProcessKind::kPitmanYor>(batch);
        break;
      case ProcessKind::kHybrid:
        generate_batch<ProcessKind::kHybrid>(batch);
        break;
    }
  }
}

}  // namespace wordlaws
