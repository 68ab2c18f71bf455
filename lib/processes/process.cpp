#include "processes/process.h"

#include <fmt/core.h>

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
    if (options.alpha < 0 || options.alpha > 1) throw UsageError(fmt::format("--alpha is {}; it must be from 0 to 1", options.alpha));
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
  const std::size_t odd = tokens_ % 2;
  std::array<std::uint64_t, 2 * kProcessBatch + 4> bits;  // two numbers a token
  for (std::size_t pair = 0; 2 * pair < words.size() + odd; ++pair) {
    const auto draws = random_.at(tokens_ / 2 + pair, replicate_);
    std::copy(draws.begin(), draws.end(), bits.begin() + static_cast<std::ptrdiff_t>(4 * pair));
  }

  std::array<const std::uint32_t*, kProcessBatch> sources;
  std::array<std::uint32_t*, kProcessBatch> places;
  std::uint32_t* const urn = urn_.room(words.size()) - urn_.size();
  std::uint64_t t = tokens_, types = types_;
  for (std::size_t i = 0; i < words.size(); ++i, ++t) {
    const double u = unit_interval(bits[2 * (i + odd)]);
    const std::uint64_t pick = bits[2 * (i + odd) + 1], urn_size = kPitmanYor ? t - types : t;
    const double mass = u * (static_cast<double>(t) + b), k = static_cast<double>(types);
    const bool is_new = t == 0 || (kKind == ProcessKind::kSimon ? u < options_.alpha : mass < a * k + b);
    // S_i − a = (S_i − 1) + (1 − a): a uniform earlier repeat, or a uniform type.
    const bool is_type = kPitmanYor && (mass < k + b || urn_size == 0);
    words[i] = static_cast<std::uint32_t>(is_new ? types : below(pick, types));
    sources[i] = is_new || is_type ? &words[i] : urn + below(pick, urn_size);
    places[i] = urn + urn_size;  // a new word of Pitman-Yor's is overwritten by the next repeat
    __builtin_prefetch(sources[i]);
    types += is_new ? 1 : 0;
  }
  if (types > std::numeric_limits<std::uint32_t>::max()) throw Error("over 4,294,967,295 different words; generate fewer");
  for (std::size_t i = 0; i < words.size(); ++i) *places[i] = words[i] = *sources[i];
  tokens_ = t;
  types_ = types;
  urn_.resize(kPitmanYor ? t - types : t);
}

void Process::generate(std::span<std::uint32_t> words) {
  for (std::size_t begin = 0; begin < words.size(); begin += kProcessBatch) {
    const auto batch = words.subspan(begin, std::min(kProcessBatch, words.size() - begin));
    switch (options_.kind) {
      case ProcessKind::kSimon: generate_batch<ProcessKind::kSimon>(batch); break;
      case ProcessKind::kPitmanYor: generate_batch<ProcessKind::kPitmanYor>(batch); break;
      case ProcessKind::kHybrid: generate_batch<ProcessKind::kHybrid>(batch); break;
    }
  }
}

}  // namespace wordlaws
