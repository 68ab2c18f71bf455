// The GPU's back end. Each has its own stream and cuBLAS handle, so several runs share a GPU without waiting for each
// other, and each gives the bits that it gives alone.
#include <algorithm>
#include <atomic>
#include <boost/core/demangle.hpp>
#include <deque>
#include <unordered_map>

#include "nn/backend/cuda/launch.h"
#include "nn/backend/cuda/products.h"
#include "nn/backend/cuda/profile.h"

namespace wordlaws::nn::cuda {
namespace {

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

cudaStream_t make_stream() {
  cudaStream_t stream = nullptr;
  check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  return stream;
}

// Returns whether it can take the first of these launches, as Joined says.
bool can_take(const Launcher& launcher, std::span<const Launch> launches) {
  if (launcher.kernels.size() > launches.size()) return false;
  for (std::size_t i = 1; i < launcher.kernels.size(); ++i) {
    const int rows = launches[i].kernel.team() == Team::kBlock ? 1 : launches[0].count;
    if (launcher.kernels[i] != launches[i].kernel.type() || launches[i].count != rows) return false;
  }
  return true;
}

std::string name_of(const Launcher& launcher) {
  std::string names;
  for (const std::type_index& kernel : launcher.kernels) {
    const std::string name = boost::core::demangle(kernel.name());
    names += (names.empty() ? "" : " + ") + name.substr(name.rfind(':') + 1);
  }
  return names;
}

std::string name_of_product(const char* kind, int outputs, int inputs) {
  return std::string(kind) + " of " + std::to_string(outputs) + " x " + std::to_string(inputs);
}

class CudaBackend final : public Backend {
 public:
  explicit CudaBackend(std::vector<Launcher> launchers) {
    // The longest that fits is taken.
    std::stable_sort(launchers.begin(), launchers.end(),
                     [](const Launcher& a, const Launcher& b) { return a.kernels.size() > b.kernels.size(); });
    for (const Launcher& launcher : launchers) launchers_[launcher.kernels.front()].push_back(launcher);
  }

  const Layout& layout() const override { return kCudaLayout; }

  double available_bytes() const override {
    std::size_t unused = 0, total = 0;
    check(cudaMemGetInfo(&unused, &total));
    return static_cast<double>(unused);
  }

  void* allocate_bytes(std::size_t size) override {
    void* memory = nullptr;
    check(cudaMalloc(&memory, std::max<std::size_t>(size, 1)));
    allocations_.emplace_back(memory);
    check(cudaMemsetAsync(memory, 0, size, stream_.get()));
    return memory;
  }

  std::size_t local_rows(std::size_t rows) const override { return rows; }

  void copy_bytes(void* to, const void* from, std::size_t size) override {
    if (size == 0) return;
    flush();
    if (from == nullptr) return check(cudaMemsetAsync(to, 0, size, stream_.get()));
    check(cudaMemcpyAsync(to, from, size, cudaMemcpyDefault, stream_.get()));
    check(cudaStreamSynchronize(stream_.get()));
    if (profile_) profile_->collect();
  }

  // A mailbox is in the host's memory, where the host can watch it with no call to the driver, whose lock all runs
  // share.
  int* allocate_mailbox() override {
    void* memory = nullptr;
    check(cudaHostAlloc(&memory, sizeof(int), cudaHostAllocMapped));
    mailboxes_.emplace_back(memory);
    return new (memory) int(kNoMail);
  }

  int await(int* mailbox) override {
    constexpr int kPollsBetweenChecks = 1 << 18;
    flush();
    const std::atomic_ref<int> mail(*mailbox);
    for (bool is_idle = false;;) {
      for (int poll = 0; poll < kPollsBetweenChecks; ++poll) {
        if (mail.load(std::memory_order_relaxed) != kNoMail) return mail.exchange(kNoMail);
      }
      if (is_idle) throw std::logic_error("no kernel has written the mailbox that is awaited");
      const cudaError_t status = cudaStreamQuery(stream_.get());
      if (status != cudaErrorNotReady) check(status);
      is_idle = status == cudaSuccess;
    }
  }

  PackedWeights* make_weights(const WeightShape& shape) override { return &weights_.emplace_back(shape); }

  void load(std::span<PackedWeights* const> weights, const Matrix& arena) override {
    for (PackedWeights* each : weights) {
      auto& own = *static_cast<CudaWeights*>(each);
      own.values = {arena.address(0) + own.shape.offset * arena.element_size(), own.shape.stride, arena.precision};
    }
  }

  void run(int begin, int end, std::initializer_list<Op> chain) override {
    if (begin >= end) return;
    for (const Op& op : chain) {
      if (op.holds<Multiply>()) {
        multiply(op.as<Multiply>(), begin, end);
      } else if (!op.empty()) {
        pending_.push_back({op, begin, end - begin});
      }
    }
  }

  void add(const OuterProducts& products, int begin, int end) override {
    if (begin >= end) return;
    flush();
    timed([&] { return name_of_product("gradient", products.outputs, products.inputs); },
          [&] { blas_.add(products, begin, end); });
  }

 private:
  static constexpr int kNoMail = -1;

  void multiply(const Multiply& product, int begin, int end) {
    flush();
    const WeightShape& shape = static_cast<const CudaWeights*>(product.weights)->shape;
    timed(
        [&] { return name_of_product(product.backward ? "backward product" : "product", shape.outputs, shape.inputs); },
        [&] { blas_.multiply(product, begin, end); });
  }

  // Kernels are held back until something else needs the stream, so that neighbours can be joined.
  void flush() {
    for (std::span<const Launch> left = pending_; !left.empty();) {
      const std::vector<Launcher>& choices = launchers_.at(left[0].kernel.type());
      const Launcher& launcher =
          *std::find_if(choices.begin(), choices.end(), [&](const Launcher& each) { return can_take(each, left); });
      timed([&] { return name_of(launcher); }, [&] { check(launcher.launch(left, target_)); });
      left = left.subspan(launcher.kernels.size());
    }
    pending_.clear();
  }

  template <class Name, class Work>
  void timed(const Name& name, const Work& work) {
    if (profile_) profile_->begin(name());
    work();
    if (profile_) profile_->end();
  }

  Owned<cudaStream_t, cudaStreamDestroy> stream_{make_stream()};
  std::vector<Owned<void*, cudaFreeHost>> mailboxes_;
  std::vector<Owned<void*, cudaFree>> allocations_;
  Blas blas_{stream_.get(), allocate_bytes(Blas::kWorkspaceSize)};
  Target target_{.stream = stream_.get(),
                 .warp = attribute(cudaDevAttrWarpSize),
                 .largest_block = attribute(cudaDevAttrMaxThreadsPerBlock),
                 .multiprocessors = attribute(cudaDevAttrMultiProcessorCount),
                 .finished_blocks = allocate<unsigned>(1)};
  std::unique_ptr<Profile> profile_ = Profile::if_wanted(stream_.get());
  std::deque<CudaWeights> weights_;
  std::unordered_map<std::type_index, std::vector<Launcher>> launchers_;  // They are listed by their first kernel.
  std::vector<Launch> pending_;
};

}  // namespace

std::unique_ptr<Backend> make_backend(std::vector<Launcher> launchers) {
  require_gpu();
  return std::make_unique<CudaBackend>(std::move(launchers));
}

}  // namespace wordlaws::nn::cuda
