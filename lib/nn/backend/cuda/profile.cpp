#include "nn/backend/cuda/profile.h"

#include <cstdlib>
#include <fstream>

namespace wordlaws::nn::cuda {

std::unique_ptr<Profile> Profile::if_wanted(cudaStream_t stream) {
  const char* const path = std::getenv("WORDLAWS_CUDA_PROFILE");
  if (path == nullptr) return nullptr;
  if (!std::ofstream(path, std::ios::app)) throw Error(std::string("WORDLAWS_CUDA_PROFILE: cannot write ") + path);
  return std::make_unique<Profile>(path, stream);
}

Profile::~Profile() {
  std::ofstream file(path_, std::ios::app);
  for (const auto& [name, total] : totals_) file << total.calls << '\t' << total.milliseconds << '\t' << name << '\n';
}

void Profile::record(std::size_t place) {
  if (place == events_.size()) {
    cudaEvent_t event = nullptr;
    check(cudaEventCreate(&event));
    events_.emplace_back(event);
  }
  check(cudaEventRecord(events_[place].get(), stream_));
}

void Profile::begin(std::string name) {
  names_.push_back(std::move(name));
  record(2 * names_.size() - 2);
}

void Profile::end() { record(2 * names_.size() - 1); }

void Profile::collect() {
  for (std::size_t i = 0; i < names_.size(); ++i) {
    float milliseconds = 0;
    check(cudaEventElapsedTime(&milliseconds, events_[2 * i].get(), events_[2 * i + 1].get()));
    Total& total = totals_[names_[i]];
    ++total.calls;
    total.milliseconds += milliseconds;
  }
  names_.clear();
}

}  // namespace wordlaws::nn::cuda
