// The module that --device cuda loads. Each back end has its own stream and cuBLAS handle, so several runs share a GPU
// without waiting for each other, and each gives the bits that it gives alone.
#include <algorithm>
#include <deque>

#include "core/error.h"
#include "nn/cuda/launch.h"
#include "nn/cuda/products.h"

namespace wordlaws::nn::cuda {
namespace {

void check(cudaError_t status) {
  if (status == cudaErrorMemoryAllocation)
    throw Error("the GPU is out of memory; free it, or lower --batch, --hidden, or with --seeds --threads");
  if (status != cudaSuccess) throw Error(std::string("CUDA failed: ") + cudaGetErrorString(status));
}

int attribute(cudaDeviceAttr name) {
  int value = 0;
  check(cudaDeviceGetAttribute(&value, name, 0));
  return value;
}

void require_gpu() {
  int count = 0;
  if (const cudaError_t status = cudaGetDeviceCount(&count); status != cudaSuccess) {
    throw Error(std::string("there is no usable GPU (") + cudaGetErrorString(status) +
                "); see nvidia-smi and CUDA_VISIBLE_DEVICES, or use --device cpu");
  }
  if (attribute(cudaDevAttrComputeCapabilityMajor) < 8) throw Error("this GPU is older than Ampere; use --device cpu");
}

template <auto kRelease>
struct Release {
  void operator()(auto* resource) const { kRelease(resource); }
};
template <class Handle, auto kRelease>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Release<kRelease>>;

class CudaBackend final : public Backend {
 public:
  CudaBackend() {
    cudaStream_t stream = nullptr;
    check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    stream_.reset(stream);
    cublasHandle_t handle = nullptr;
    cuda::check(cublasCreate(&handle));
    blas_.reset(handle);
    cuda::check(cublasSetStream(handle, stream));
  }

  double available_bytes() const override {
    std::size_t unused = 0, total = 0;
    check(cudaMemGetInfo(&unused, &total));
    return static_cast<double>(unused);
  }

  void* allocate_bytes(std::size_t size) override {
    void* memory = nullptr;
    check(cudaMalloc(&memory, std::max<std::size_t>(size, 1)));
    allocations_.emplace_back(memory);
    copy_bytes(memory, nullptr, size);
    return memory;
  }

  std::size_t local_rows(std::size_t rows) const override { return rows; }
  bool wants_many_rows() const override { return true; }

  void copy_bytes(void* to, const void* from, std::size_t size) override {
    if (size == 0) return;
    if (from == nullptr) return check(cudaMemsetAsync(to, 0, size, stream_.get()));
    check(cudaMemcpyAsync(to, from, size, cudaMemcpyDefault, stream_.get()));
    check(cudaStreamSynchronize(stream_.get()));
  }

  Weights* make_weights(const WeightShape& shape) override {
    return &weights_.emplace_back(
        blas_.get(), shape,
        shape.precision == Precision::kF32 ? shape.values : matrix(shape.outputs, shape.inputs, shape.precision));
  }

  void refresh(std::span<Weights* const> weights) override {
    for (const Weights* each : weights) static_cast<const CudaWeights*>(each)->refresh(*this);
  }

  void run(Work work, int begin, int end, std::initializer_list<Op> chain) override {
    if (begin >= end) return;
    for (const Op& op : chain) {
      if (const auto* product = std::get_if<Multiply>(&op)) {
        static_cast<const CudaWeights*>(product->weights)->multiply(*product, begin, end);
      } else {
        check(launch(op, begin, end, team_for(work, end - begin), stream_.get()));
      }
    }
  }

 private:
  // Few rows have much work each: a tree's first nodes hold all its sequences. The order of a row's sums depends on its
  // team, so this depends on nothing but the work and the kind of GPU.
  int team_for(Work work, int rows) const {
    if (work == Work::kHeavy || rows < 128) return largest_team_;
    return std::min(largest_team_, (work == Work::kLight ? 1 : 4) * warp_);
  }

  int warp_ = attribute(cudaDevAttrWarpSize);
  int largest_team_ = std::min(kLargestTeam, attribute(cudaDevAttrMaxThreadsPerBlock));
  Owned<cudaStream_t, cudaStreamDestroy> stream_;
  Owned<cublasHandle_t, cublasDestroy> blas_;
  std::vector<Owned<void*, cudaFree>> allocations_;
  std::deque<CudaWeights> weights_;
};

}  // namespace

extern "C" [[gnu::visibility("default")]] Backend* wordlaws_make_cuda_backend(const char* version) {
  if (std::string_view(version) != WORDLAWS_VERSION)
    throw Error("the CUDA module is of wordlaws " WORDLAWS_VERSION "; build it again with the programs");
  require_gpu();
  return new CudaBackend();
}

}  // namespace wordlaws::nn::cuda
