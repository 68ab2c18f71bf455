#include "io/blocks.h"

#include <fmt/format.h>

#include "core/context.h"
#include "core/parse.h"
#include "io/scan.h"

namespace wordlaws {
namespace {

class TokenSource : public Source {
 public:
  explicit TokenSource(OpenFile file) : file_(std::move(file)) {}

  std::size_t read(char* out, std::size_t size) override {
    while (rest_.empty()) {
      if (!reader_.read(block_)) return 0;
      BlockReader::prepare(block_, [] {});
      reader_.finish(block_, [&] { rest_ = block_.text(); });
    }
    const std::size_t count = rest_.copy(out, size);
    rest_.remove_prefix(count);
    return count;
  }

 private:
  OpenFile file_;
  Input input_{{file_.stream.name()}, [this](const std::string&) { return std::move(file_); }};
  BlockReader reader_{input_};
  Block block_;
  std::string_view rest_;
};

}  // namespace

Stream token_stream(OpenFile file) {
  std::string name = file.stream.name();
  return {std::move(name), std::make_unique<TokenSource>(std::move(file))};
}

std::size_t after_last_space(std::string_view text) {
  return static_cast<std::size_t>(text.rend() - std::find_if(text.rbegin(), text.rend(), is_space));
}

std::string Input::name() const {
  if (paths.size() > 1) return fmt::format("{} and {} more", paths.front(), paths.size() - 1);
  return paths.front() == "-" ? "standard input" : paths.front();
}

bool BlockReader::read(Block& block) {
  block.place_.starts_file = !file_;
  if (!file_) {
    if (next_path_ == input_.paths.size()) return false;
    file_.emplace(input_.open(input_.paths[next_path_++]));
  }
  block.file_ = file_->stream.name();
  block.tokenize_ = file_->tokenize;
  block.check_ = file_->check;
  block.fault_.reset();
  fill(block);
  block.place_.ends_file = !file_;
  return true;
}

// A block starts at a cut and never outgrows the limit by more than a byte, so the limit is exact wherever the blocks
// fall.
void BlockReader::fill(Block& block) {
  Bytes& raw = block.raw_;
  raw.clear();
  raw.append(carry_);
  carry_.clear();
  auto& file = file_.value();
  const std::size_t longest = std::max(kLongestToken, file.longest_record);
  for (std::size_t step = input_.block_size; raw.size() <= longest; step *= 2) {
    const std::size_t wanted = std::min(step, longest + 1 - raw.size());
    char* const out = raw.room(wanted);
    const std::size_t count = file.stream.read(out, wanted);
    raw.extend_to(out + count);
    if (count < wanted) return file_.reset();
    if (const std::size_t cut = file.last_cut(raw.view()); cut > 0) {
      carry_.append(raw.view().substr(cut));
      return raw.resize(cut);
    }
  }
  block.fault_.emplace(
      raw.data(),
      fmt::format("{} is over {} MiB; break it up",
                  file.longest_record > 0 ? "a record" : "a token, or a run of text with no space or punctuation,",
                  longest >> 20));
  file_.reset();
  next_path_ = input_.paths.size();
}

void BlockReader::prepare(Block& block, const std::function<void()>& work) {
  if (block.fault_) return;
  block.lines_ = count_lines(block.raw_.view());
  try {
    if (block.check_ != nullptr) block.check_(block.raw_.view(), block.place_);
    block.tokens_.clear();
    if (block.tokenize_ != nullptr) block.tokenize_(block.raw_.view(), block.tokens_);
    work();
  } catch (const BadBytes& fault) {
    block.fault_ = fault;
  }
}

Error BlockReader::with_place(const Block& block, const BadBytes& fault) const {
  // A fault in what was made from the block is put at the block's first line.
  const bool is_within = !std::less()(fault.at, block.raw_.begin()) && !std::less()(block.raw_.end(), fault.at);
  const std::uint64_t line = line_ + (is_within ? count_lines({block.raw_.data(), fault.at}) : 0);
  return Error{fmt::format("{}:{}: {}", block.file_, line, fault.what())};
}

void BlockReader::finish(Block& block, const std::function<void()>& commit) {
  if (block.place_.starts_file) line_ = 1;
  if (const auto& fault = block.fault_) throw with_place(block, *fault);
  if (block.place_.starts_file && input_.on_file) input_.on_file();
  try {
    commit();
  } catch (const BadBytes& fault) {
    throw with_place(block, fault);
  }
  line_ += block.lines_;
  bytes_ += block.raw_.size();
  progress([&] { return fmt::format("{} MB read", bytes_ / 1'000'000); });
}

}  // namespace wordlaws
