#include "language/tokens_of.h"

#include "core/parallel.h"
#include "core/sampling.h"

namespace wordlaws {

TokenWriter::TokenWriter(const Language& language, const SpeechOptions& options)
    : language_(language), options_(options) {
  if (options.unit == MessageUnit::kSegment) segmenter_.emplace(language, options.threshold);
}

std::string TokenWriter::lines_of(const Utterance& said) const {
  if (options_.unit == MessageUnit::kMessage) return language_.text_of(said.message) + "\n";
  const auto symbols = language_.symbols_of(said);
  std::string lines;
  if (segmenter_) {
    for (const auto segment : segmenter_->segments(symbols)) lines += language_.text_of(segment) + "\n";
  } else {
    for (std::size_t i = 0; i < symbols.size(); ++i) lines += language_.text_of(symbols.subspan(i, 1)) + "\n";
  }
  return lines;
}

void TokenWriter::for_each_piece(const std::function<void(std::span<const int>, std::uint64_t)>& visit) const {
  constexpr std::uint64_t kPiece = 1 << 14;
  std::vector<double> weights;
  for (const Utterance& said : language_.utterances) weights.push_back(said.weight);
  const std::vector<double> totals = running_totals(weights);
  const Random random(options_.seed, Purpose::kSample);
  const std::uint64_t count = options_.sample > 0 ? options_.sample : weights.size();
  std::vector<int> rows;
  for (std::uint64_t first = 0; first < count; first += kPiece) {
    rows.resize(std::min(kPiece, count - first));
    parallel_ranges(rows.size(), 4096, [&](std::size_t begin, std::size_t end) {
      std::array<std::uint64_t, 4> bits{};
      for (std::size_t i = begin; i < end; ++i) {
        if (i % 4 == 0) bits = random.at((first + i) / 4);
        rows[i] = static_cast<int>(options_.sample > 0 ? pick_weighted(totals.data(), totals.size(), bits[i % 4])
                                                       : first + i);
      }
    });
    visit(rows, first);
  }
}

void TokenWriter::write(const Sink& sink) const {
  std::vector<std::string> lines(language_.utterances.size());
  parallel_ranges(lines.size(), 1024, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) lines[i] = lines_of(language_.utterances[i]);
  });
  Bytes text;
  for_each_piece([&](std::span<const int> rows, std::uint64_t) {
    text.clear();
    for (const int row : rows) text.append(lines[row]);
    sink(text.view());
  });
}

}  // namespace wordlaws
