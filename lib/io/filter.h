#pragma once

#include "io/stream.h"

namespace wordlaws {

// This is a Source that makes its bytes from another stream, a batch at a time.
class Filter : public Source {
 public:
  explicit Filter(Stream input) : input_(std::move(input)) {}

  std::size_t read(char* out, std::size_t size) final {
    while (taken_ == batch_.size() && more_) {
      batch_.clear();
      taken_ = 0;
      more_ = produce(batch_);
    }
    const std::size_t count = batch_.view().substr(taken_).copy(out, size);
    taken_ += count;
    return count;
  }

 protected:
  // Appends the next batch, which may be empty. Returns false if it was the last.
  virtual bool produce(Bytes& out) = 0;
  Stream& input() { return input_; }

 private:
  Stream input_;
  Bytes batch_;
  std::size_t taken_ = 0;
  bool more_ = true;
};

}  // namespace wordlaws
