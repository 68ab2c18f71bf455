#include "nn/backend/cpu/products.h"

#include <atomic>
#include <bit>
#include <map>
#include <oneapi/dnnl/dnnl.hpp>
#include <shared_mutex>

#include "core/buffer.h"
#include "core/parallel.h"
#include "core/simd.h"
#include "nn/backend/cpu/cpu_backend.h"

// This is from omp.h, which belongs to the compiler and so is hidden from the linters.
extern "C" void omp_set_num_threads(int threads) noexcept;

namespace wordlaws::nn {
namespace {

using Description = dnnl::memory::desc;
using Type = dnnl::memory::data_type;

std::atomic<std::uint64_t> multiply_adds = 0;

Type type_of(Precision precision) { return precision == Precision::kBf16 ? Type::bf16 : Type::f32; }

// OpenMP's thread count is a setting of each thread, and oneDNN reads it when it plans as well as when it runs.
const dnnl::engine& single_threaded_engine() {
  static const dnnl::engine engine(dnnl::engine::kind::cpu, 0);
  omp_set_num_threads(1);
  return engine;
}

dnnl::stream& own_stream() {
  thread_local dnnl::stream stream(single_threaded_engine());
  return stream;
}

dnnl::memory unbound(const Description& description) {
  return {description, single_threaded_engine(), DNNL_MEMORY_NONE};
}

// Here are all the differences between oneDNN 2 and 3.
#if DNNL_VERSION_MAJOR < 3
dnnl::matmul::primitive_desc plan_product(const Description& a, const Description& b, const Description& c,
                                          const dnnl::primitive_attr& attributes) {
  return {{a, b, c}, attributes, single_threaded_engine()};
}
dnnl::memory::dims extents_of(const Description& description) { return description.dims(); }
#else
dnnl::matmul::primitive_desc plan_product(const Description& a, const Description& b, const Description& c,
                                          const dnnl::primitive_attr& attributes) {
  return {single_threaded_engine(), a, b, c, attributes};
}
dnnl::memory::dims extents_of(const Description& description) { return description.get_dims(); }
#endif

// It computes C = A B or C += A B for one shape, and any thread may run it.
class Product {
 public:
  Product(const Description& a, const Description& b, const Description& c, bool accumulate) {
    dnnl::primitive_attr attributes;
    attributes.set_scratchpad_mode(dnnl::scratchpad_mode::user);
    dnnl::post_ops then;
    if (accumulate) then.append_sum(1);
    attributes.set_post_ops(then);
    plan_ = plan_product(a, b, c, attributes);
    primitive_ = dnnl::matmul(plan_);
    size_ = static_cast<std::uint64_t>(extents_of(a)[0] * extents_of(a)[1] * extents_of(b)[1]);
  }

  Description packed_layout() const { return plan_.weights_desc(); }

  void run(void* a, void* b, void* c) {
    thread_local Bytes scratch;
    Operands& operands = operands_.at(thread_index());
    if (!operands[0]) {
      operands = {unbound(plan_.src_desc()), unbound(plan_.weights_desc()), unbound(plan_.dst_desc()),
                  unbound(plan_.scratchpad_desc())};
      scratch.reserve(plan_.scratchpad_desc().get_size());
    }
    const std::array<void*, 4> data{a, b, c, scratch.data()};
    std::array<dnnl_exec_arg_t, 4> arguments{{{DNNL_ARG_SRC, nullptr},
                                              {DNNL_ARG_WEIGHTS, nullptr},
                                              {DNNL_ARG_DST, nullptr},
                                              {DNNL_ARG_SCRATCHPAD, nullptr}}};
    for (std::size_t i = 0; i < data.size(); ++i) {
      operands[i].set_data_handle(data[i]);
      arguments[i].memory = operands[i].get();
    }
    dnnl::error::wrap_c_api(dnnl_primitive_execute(primitive_.get(), own_stream().get(), 4, arguments.data()),
                            "a matrix product failed");
    multiply_adds.fetch_add(size_, std::memory_order_relaxed);
  }

 private:
  using Operands = std::array<dnnl::memory, 4>;
  dnnl::matmul::primitive_desc plan_;
  dnnl::matmul primitive_;
  std::vector<Operands> operands_{thread_count()};
  std::uint64_t size_;
};

// Products are planned when their shape first comes up.
class Products {
 public:
  using Key = std::array<int, 5>;
  template <class Make>
  Product& find(const Key& key, const Make& make) {
    if (const std::shared_lock lock(mutex_); planned_.contains(key)) return planned_.at(key);
    const std::lock_guard lock(mutex_);
    return planned_.try_emplace(key, make()).first->second;
  }

 private:
  std::shared_mutex mutex_;
  std::map<Key, Product> planned_;
};

class DnnlWeights : public CpuWeights {
 public:
  explicit DnnlWeights(const WeightShape& shape) : shape_(shape), type_(type_of(shape.precision)) {
    for (const int backward : {0, 1}) {
      if (backward == 1 && !shape.runs_backward) break;
      const int k = backward == 1 ? shape.outputs : shape.inputs, n = backward == 1 ? shape.inputs : shape.outputs;
      const int stride = shape.stride;
      const Description values({k, n}, Type::f32,
                               backward == 1 ? dnnl::memory::dims{stride, 1} : dnnl::memory::dims{1, stride});
      const Product typical({{kBlockRows, k}, type_, {k, 1}}, {{k, n}, type_, dnnl::memory::format_tag::any},
                            {{kBlockRows, n}, Type::f32, {n, 1}}, false);
      Packing& packing = packings_.at(backward);
      packing.from = unbound(values);
      packing.storage.resize(typical.packed_layout().get_size());
      packing.to = dnnl::memory(typical.packed_layout(), single_threaded_engine(), packing.storage.data());
      packing.reorder = dnnl::reorder(packing.from, packing.to);
    }
  }

  void pack(float* arena, int part) override {
    Packing& packing = packings_.at(part);
    if (!packing.reorder) return;
    packing.from.set_data_handle(arena + shape_.offset);
    packing.reorder.execute(own_stream(), packing.from, packing.to);
  }

  void multiply(const Multiply& op, void* x, void* y, int rows) override {
    const int m = static_cast<int>(ceil_div(rows, kCpuLayout.spare_rows)) * kCpuLayout.spare_rows;
    const int k = op.backward ? shape_.outputs : shape_.inputs, n = op.backward ? shape_.inputs : shape_.outputs;
    Packing& packing = packings_.at(op.backward ? 1 : 0);
    const auto make = [&] {
      return Product({{m, k}, type_, {k, 1}}, packing.to.get_desc(), {{m, n}, Type::f32, {n, 1}}, op.accumulate);
    };
    products_.find({op.backward ? 1 : 0, op.accumulate ? 1 : 0, m}, make).run(x, packing.storage.data(), y);
  }

 private:
  struct Packing {
    dnnl::memory from, to;
    dnnl::reorder reorder;
    Bytes storage;
  };

  WeightShape shape_;
  Type type_;
  std::array<Packing, 2> packings_;  // These are for forward and for backward.
  Products products_;
};

// Each task owns some rows of the sums, and adds the batch's rows to them in order.
class DnnlOuterProducts : public CpuOuterProducts {
 public:
  void add(const OuterProducts& products, int begin, int end) override {
    if (begin >= end) return;
    const auto tiles = 2 * ceil_div(products.outputs, 512);
    parallel_ranges(products.outputs, ceil_div(products.outputs, 16 * tiles) * 16,
                    [&](std::size_t first, std::size_t last) {
                      add_tile(products, static_cast<int>(first), static_cast<int>(last - first), begin, end);
                    });
  }

 private:
  static constexpr int kFewestSummed = 32, kMostSummed = 512;

  void add_tile(const OuterProducts& products, int first, int outputs, int begin, int end) {
    thread_local std::array<Bytes, 2> copies;
    thread_local Buffer<float> tile;
    const int inputs = products.inputs;
    const Type type = type_of(products.x.precision);
    tile.resize(static_cast<std::size_t>(outputs) * inputs);
    for (int row = begin, size = 0; row < end; row += size) {
      size = std::clamp(static_cast<int>(std::bit_floor(static_cast<unsigned>(end - row))), kFewestSummed, kMostSummed);
      const auto make = [&] {
        return Product({{outputs, size}, type, {1, outputs}}, {{size, inputs}, type, {inputs, 1}},
                       {{outputs, inputs}, Type::f32, {inputs, 1}}, row > begin);
      };
      products_.find({static_cast<int>(type), row > begin ? 1 : 0, size, outputs, inputs}, make)
          .run(dense_block(products.dy.from_column(first), outputs, row, end, size, copies[0]),
               dense_block(products.x, inputs, row, end, size, copies[1]), tile.data());
    }
    for (int i = 0; i < outputs; ++i) {
      auto* const sums = reinterpret_cast<float*>(products.sums.address(first + i));
      std::transform(sums, sums + inputs, &tile[static_cast<std::size_t>(i) * inputs], sums, std::plus<>());
    }
  }

  // Returns `size` rows from `begin`, with zeros for those from `end` on. They are copied unless they are dense
  // already.
  static void* dense_block(const Matrix& matrix, int columns, int begin, int end, int size, Bytes& copy) {
    if (columns == matrix.stride && begin + size <= end) return matrix.address(begin);
    const auto row_size = static_cast<std::size_t>(columns * matrix.element_size());
    copy.resize(kMostSummed * row_size);
    char* out = copy.data();
    for (int row = begin; row < std::min(end, begin + size); ++row)
      out = std::copy_n(matrix.address(row), row_size, out);
    std::fill(out, copy.data() + size * row_size, 0);
    return copy.data();
  }

  Products products_;
};

}  // namespace

bool processor_has_bf16() {
  const auto needed = static_cast<unsigned>(dnnl::cpu_isa::avx512_core_bf16);
  return simd_level() == Simd::kAvx512 && (static_cast<unsigned>(dnnl::get_effective_cpu_isa()) & needed) == needed;
}

std::unique_ptr<CpuWeights> CpuWeights::make(const WeightShape& shape) { return std::make_unique<DnnlWeights>(shape); }

std::unique_ptr<CpuOuterProducts> CpuOuterProducts::make() { return std::make_unique<DnnlOuterProducts>(); }

double product_flops() { return 2 * static_cast<double>(multiply_adds.load()); }

}  // namespace wordlaws::nn
