#include "text/sequence.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <deque>

#include "io/blocks.h"
#include "io/filter.h"
#include "io/lines.h"
#include "io/marks.h"
#include "io/scan.h"

namespace wordlaws {

// It holds the last few tokens, each followed by a separator.
class TokenWindow {
 public:
  std::size_t size() const { return sizes_.size(); }
  std::string_view text() const { return bytes_.view().substr(begin_); }
  std::string_view front() const { return text().substr(0, sizes_.front()); }

  void push(std::string_view token, std::string_view separator) {
    if (begin_ > 4096 && 2 * begin_ > bytes_.size()) bytes_.drop_front(std::exchange(begin_, 0));
    bytes_.append(token);
    bytes_.append(separator);
    sizes_.push_back(token.size() + separator.size());
  }
  void pop() {
    begin_ += sizes_.front();
    sizes_.pop_front();
  }

 private:
  Bytes bytes_;
  std::size_t begin_ = 0;
  std::deque<std::size_t> sizes_;
};

class HashSet {
 public:
  void prefetch(std::uint64_t hash) const { __builtin_prefetch(&seen_[hash & (seen_.size() - 1)]); }

  // Returns false if it was there. 0 marks an empty slot.
  bool insert(std::uint64_t hash) {
    if (4 * count_ >= 3 * seen_.size()) {
      const auto old = std::exchange(seen_, Buffer<std::uint64_t>(2 * seen_.size(), 0));
      count_ = 0;
      for (const std::uint64_t known : old) {
        if (known != 0) insert(known);
      }
    }
    hash = std::max<std::uint64_t>(hash, 1);
    std::size_t slot = hash & (seen_.size() - 1);
    while (seen_[slot] != 0 && seen_[slot] != hash) slot = (slot + 1) & (seen_.size() - 1);
    const bool is_new = std::exchange(seen_[slot], hash) == 0;
    count_ += is_new ? 1 : 0;
    return is_new;
  }

 private:
  std::size_t count_ = 0;
  Buffer<std::uint64_t> seen_{1024, 0};
};

namespace {

class TokenFilter : public Filter {
 public:
  using Filter::Filter;

 protected:
  // Returns false to stop.
  virtual bool take(std::string_view token, Bytes& out) = 0;
  virtual void take_mark(std::string_view mark, Bytes& out) { write_line(mark, out); }
  virtual void take_end(Bytes& /*out*/) {}

 private:
  bool produce(Bytes& out) final {
    constexpr std::size_t kBatch = 1 << 20;
    if (next_ == edges_.size()) {
      input().skip(text_.size());
      text_ = {};
      bool is_last = false;
      for (std::size_t size = 1 << 16; text_.empty() && !is_last; size *= 2) {
        text_ = input().peek(size);
        is_last = text_.size() < size;
        if (!is_last) text_ = text_.substr(0, after_last_space(text_));
      }
      if (text_.empty()) {
        take_end(out);
        return false;
      }
      find_tokens(text_, edges_);
      next_ = 0;
    }
    for (; next_ < edges_.size() && out.size() < kBatch; next_ += 2) {
      const std::string_view token = text_.substr(edges_[next_], edges_[next_ + 1] - edges_[next_]);
      if (is_mark(token)) {
        take_mark(token, out);
      } else if (!take(token, out)) {
        return false;
      }
    }
    return true;
  }

  std::string_view text_;
  Buffer<std::uint32_t> edges_;
  std::size_t next_ = 0;
};

class NgramFilter : public TokenFilter {
 public:
  NgramFilter(Stream tokens, std::size_t n, TokenWindow& window)
      : TokenFilter(std::move(tokens)), n_(n), window_(window) {}

 private:
  bool take(std::string_view token, Bytes& out) override {
    constexpr std::string_view kJoin = "▁";
    window_.push(token, kJoin);
    if (window_.size() < n_) return true;
    write_line(window_.text().substr(0, window_.text().size() - kJoin.size()), out);
    window_.pop();
    return true;
  }

  std::size_t n_;
  TokenWindow& window_;
};

// A run is known by its tokens' hashes as the digits of a number modulo a 64-bit prime, which rolls from one run to
// the next. Among 10^8 runs, the chance that any two are confused is 1 in 4,000.
class RepeatFilter : public TokenFilter {
 public:
  RepeatFilter(Stream tokens, std::size_t length, HashSet& seen)
      : TokenFilter(std::move(tokens)), length_(length), digits_(length), seen_(seen) {
    for (std::size_t i = 0; i < length; ++i) leaving_ = multiply_add(leaving_, kBase, 0);
  }

 private:
  static constexpr std::uint64_t kPrime = ~std::uint64_t{0} - 58, kBase = XXH_PRIME64_1;
  static constexpr std::size_t kAhead = 16;  // So many runs have their place in the set on its way to the cache.

  static std::uint64_t multiply_add(std::uint64_t a, std::uint64_t b, std::uint64_t c) {
    return static_cast<std::uint64_t>((static_cast<__uint128_t>(a) * b + c) % kPrime);
  }

  bool take(std::string_view token, Bytes& out) override {
    window_.push(token, "\n");
    const std::uint64_t digit = XXH3_64bits(token.data(), token.size());
    hash_ = multiply_add(hash_, kBase, multiply_add(std::exchange(digits_[oldest_], digit), leaving_, digit));
    oldest_ = oldest_ + 1 < length_ ? oldest_ + 1 : 0;
    if (window_.size() < length_) return true;
    seen_.prefetch(hash_);
    runs_.push_back(hash_);
    if (runs_.size() > kAhead) release(out);
    return true;
  }

  // A mark waits for the tokens that came before it.
  void take_mark(std::string_view mark, Bytes& out) override {
    marks_.emplace_back(released_ + window_.size(), mark);
    release_marks(out);
  }

  void take_end(Bytes& out) override {
    while (window_.size() > 0) release(out);
  }

  void release_marks(Bytes& out) {
    for (; !marks_.empty() && marks_.front().first == released_; marks_.pop_front())
      write_line(marks_.front().second, out);
  }

  void release(Bytes& out) {
    if (!runs_.empty()) {
      if (!seen_.insert(runs_.front())) doomed_ = length_;
      runs_.pop_front();
    }
    if (doomed_ == 0) out.append(window_.front());
    doomed_ -= doomed_ > 0 ? 1 : 0;
    window_.pop();
    ++released_;
    release_marks(out);
  }

  std::uint64_t released_ = 0;
  std::deque<std::pair<std::uint64_t, std::string>> marks_;  // Each comes after so many tokens.
  std::size_t length_, doomed_ = 0;                          // The window's first `doomed_` tokens belong to a repeat.
  TokenWindow window_;
  std::deque<std::uint64_t> runs_;     // These are the hashes of those that begin at the window's first tokens.
  std::vector<std::uint64_t> digits_;  // They are the last run's, as a ring.
  std::size_t oldest_ = 0;
  std::uint64_t hash_ = 0, leaving_ = kPrime - 1;  // The digit that leaves has the weight −base^length.
  HashSet& seen_;
};

class FirstFilter : public TokenFilter {
 public:
  FirstFilter(Stream tokens, std::uint64_t& left) : TokenFilter(std::move(tokens)), left_(left) {}

 private:
  bool take(std::string_view token, Bytes& out) override {
    write_line(token, out);
    return --left_ > 0;
  }

  std::uint64_t& left_;
};

}  // namespace

struct Sequencer::State {
  HashSet passages;
  TokenWindow ngram;
  std::uint64_t left = 0;
};

Sequencer::Sequencer(const CorpusOptions& options) : options_(options), state_(std::make_unique<State>()) {
  state_->left = options.first;
}
Sequencer::~Sequencer() = default;

bool Sequencer::is_done() const { return options_.first > 0 && state_->left == 0; }

OpenFile Sequencer::apply(OpenFile file) {
  if (options_.repeat_length == 0 && options_.ngram == 1 && options_.first == 0) return file;
  Stream tokens = token_stream(std::move(file));
  if (options_.repeat_length > 0)
    tokens = filtered<RepeatFilter>(std::move(tokens), options_.repeat_length, state_->passages);
  if (options_.ngram > 1) tokens = filtered<NgramFilter>(std::move(tokens), options_.ngram, state_->ngram);
  if (options_.first > 0) tokens = filtered<FirstFilter>(std::move(tokens), state_->left);
  return {std::move(tokens)};
}

}  // namespace wordlaws
