// The GPU's time by kernel, which is recorded if WORDLAWS_CUDA_PROFILE names a file.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "nn/backend/cuda/runtime.h"

namespace wordlaws::nn::cuda {

class Profile {
 public:
  // Returns null if no profile is wanted.
  static std::unique_ptr<Profile> if_wanted(cudaStream_t stream);
  Profile(std::string path, cudaStream_t stream) : path_(std::move(path)), stream_(stream) {}
  // Appends a line for each name to the file: its calls, its milliseconds in all, and the name.
  ~Profile();

  // What is put on the stream between these two is timed.
  void begin(std::string name);
  void end();
  // Adds up those times. The stream must be idle.
  void collect();

 private:
  struct Total {
    long calls = 0;
    double milliseconds = 0;
  };
  void record(std::size_t place);

  std::string path_;
  cudaStream_t stream_;
  std::vector<std::string> names_;
  std::vector<Owned<cudaEvent_t, cudaEventDestroy>> events_;  // Each name has two.
  std::map<std::string, Total> totals_;
};

}  // namespace wordlaws::nn::cuda
