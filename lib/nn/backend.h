// What a device supplies: memory, products and launches. Layers are written once, against this.
#pragma once

#include <initializer_list>
#include <memory>
#include <span>
#include <vector>

#include "nn/op.h"

namespace wordlaws::nn {

// This is a weight matrix W, in whatever form the device multiplies fastest.
class PackedWeights {
 public:
  virtual ~PackedWeights() = default;
};

// W is [outputs, inputs], both counted with their padding.
struct WeightShape {
  std::size_t offset;  // This is where W begins in an arena of parameters.
  int stride, outputs, inputs;
  Precision precision;  // The operands have this precision. Sums are always taken in f32.
  bool runs_backward;
};

// The gradient of a weight matrix is sums += dyᵀ x, over some rows of dy and x.
struct OuterProducts {
  Matrix dy, x;  // They are [rows, outputs] and [rows, inputs], of one precision.
  Matrix sums;   // It is [outputs, inputs], in f32.
  int outputs, inputs;
};

class Backend {
 public:
  virtual ~Backend() = default;

  virtual const Layout& layout() const = 0;
  virtual double available_bytes() const = 0;
  // The memory is zeroed, and the back end owns it.
  virtual void* allocate_bytes(std::size_t size) = 0;
  // Returns how many rows a local matrix needs, if chains run on up to `rows`.
  virtual std::size_t local_rows(std::size_t rows) const = 0;
  // Copies between host and device in either direction, after all earlier work. If `from` is null, it writes zeros.
  virtual void copy_bytes(void* to, const void* from, std::size_t size) = 0;

  // A kernel may store one count in a mailbox. The host then waits for that alone, while later work goes on.
  virtual int* allocate_mailbox() { return allocate<int>(1); }
  virtual int await(int* mailbox) { return *mailbox; }

  // The back end owns the result.
  virtual PackedWeights* make_weights(const WeightShape& shape) = 0;
  // Brings the weights up to date with an arena, which must stay as it is while they are used. It is in their
  // precision if the layout rounds products, and otherwise in f32.
  virtual void load(std::span<PackedWeights* const> weights, const Matrix& arena) = 0;

  // Runs the operations in turn on rows [begin, end). Each may use only what earlier ones wrote for the same row, so
  // the device may take a block of rows through the whole chain while it is in the cache.
  virtual void run(int begin, int end, std::initializer_list<Op> chain) = 0;
  virtual void add(const OuterProducts& products, int begin, int end) = 0;

  template <class T>
  T* allocate(std::size_t count) {
    return static_cast<T*>(allocate_bytes(count * sizeof(T)));
  }
  Matrix matrix(std::size_t rows, int columns, Precision precision = Precision::kF32);
  Matrix local(std::size_t rows, int columns, Precision precision = Precision::kF32);
  void clear(const Matrix& matrix, int rows) {
    copy_bytes(matrix.data, nullptr,
               static_cast<std::size_t>(matrix.address(matrix.first + rows) - matrix.address(matrix.first)));
  }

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

  const Layout& layout() const override { return device_.layout(); }
  double available_bytes() const override { return device_.available_bytes(); }
  void* allocate_bytes(std::size_t size) override;
  std::size_t local_rows(std::size_t rows) const override { return device_.local_rows(rows); }
  void copy_bytes(void* /*to*/, const void* /*from*/, std::size_t /*size*/) override {}
  PackedWeights* make_weights(const WeightShape& shape) override;
  void load(std::span<PackedWeights* const> /*weights*/, const Matrix& /*arena*/) override {}
  void run(int /*begin*/, int /*end*/, std::initializer_list<Op> /*chain*/) override {}
  void add(const OuterProducts& /*products*/, int /*begin*/, int /*end*/) override {}

 private:
  const Backend& device_;
  double bytes_ = 0;
};

}  // namespace wordlaws::nn
