// What a device supplies: memory, products and launches. Layers are written once, against this.
#pragma once

#include <initializer_list>
#include <memory>
#include <span>
#include <vector>

#include "nn/kernels.h"

namespace wordlaws::nn {

// A weight matrix W of shape [outputs, inputs], in whatever form the device multiplies fastest.
class Weights {
 public:
  virtual ~Weights() = default;
  // gradient += dyᵀ x over rows [begin, end).
  virtual void add_gradient(const Matrix& dy, const Matrix& x, int begin, int end) = 0;
};

struct WeightShape {
  Matrix values, gradient;  // f32; a layer that is not trained has no gradient
  int outputs, inputs;
  Precision precision;  // of x and dy; products are always summed and written in f32
};

// How much work one row of a chain is, which decides how many make a task.
enum class Work { kLight, kVector, kHeavy };

class Backend {
 public:
  virtual ~Backend() = default;

  virtual double available_bytes() const = 0;
  // Zeroed, and owned by the back end. Its own Lane may load from any column of a row.
  virtual void* allocate_bytes(std::size_t size) = 0;
  // How many rows a local matrix needs, if chains run on up to `rows`.
  virtual std::size_t local_rows(std::size_t rows) const = 0;
  // Whether a few long rows leave it idle, so that work should be cut finer even if there is then more of it.
  virtual bool wants_many_rows() const { return false; }
  // Between host and device in either direction; `from` null writes zeros.
  virtual void copy_bytes(void* to, const void* from, std::size_t size) = 0;

  // Owned by the back end.
  virtual Weights* make_weights(const WeightShape& shape) = 0;
  // Brings the weights up to date with their values.
  virtual void refresh(std::span<Weights* const> weights) = 0;

  // Runs the operations in turn on rows [begin, end). Each may use only what earlier ones wrote for the same row, so
  // the device may take a block of rows through the whole chain while it is in the cache.
  virtual void run(Work work, int begin, int end, std::initializer_list<Op> chain) = 0;

  // Runs RunningTotals, and returns the grand total.
  int prefix_sum(int* values, int count, int start);

  template <class T>
  T* allocate(std::size_t count) {
    return static_cast<T*>(allocate_bytes(count * sizeof(T)));
  }
  Matrix matrix(std::size_t rows, int columns, Precision precision = Precision::kF32);
  Matrix local(std::size_t rows, int columns, Precision precision = Precision::kF32);

  template <class T>
  void upload(T* to, const std::vector<T>& values) {
    copy_bytes(to, values.data(), values.size() * sizeof(T));
  }
  template <class T>
  T* upload(const std::vector<T>& values) {
    T* const array = allocate<T>(values.size());
    upload(array, values);
    return array;
  }
  template <class T>
  std::vector<T> download(const T* from, std::size_t count) {
    std::vector<T> values(count);
    copy_bytes(values.data(), from, count * sizeof(T));
    return values;
  }
};

// Runs nothing and allocates nothing: building layers on it adds up the memory that they would need on `device`.
class SizingBackend final : public Backend {
 public:
  explicit SizingBackend(const Backend& device) : device_(device) {}
  double bytes() const { return bytes_; }

  double available_bytes() const override { return device_.available_bytes(); }
  void* allocate_bytes(std::size_t size) override;
  std::size_t local_rows(std::size_t rows) const override { return device_.local_rows(rows); }
  bool wants_many_rows() const override { return device_.wants_many_rows(); }
  void copy_bytes(void* /*to*/, const void* /*from*/, std::size_t /*size*/) override {}
  Weights* make_weights(const WeightShape& shape) override;
  void refresh(std::span<Weights* const> /*weights*/) override {}
  void run(Work /*work*/, int /*begin*/, int /*end*/, std::initializer_list<Op> /*chain*/) override {}

 private:
  const Backend& device_;
  double bytes_ = 0;
};

}  // namespace wordlaws::nn
