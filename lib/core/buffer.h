// A growing array for bulk data. Unlike std::vector it leaves new elements uninitialised, keeps slack after its end
// for whole-vector loads and stores, and once large it lives in huge pages and grows without being copied.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>

namespace wordlaws {

// This many bytes after a Buffer's capacity may be read and written.
inline constexpr std::size_t kSlack = 128;

// Owns bytes aligned to a cache line.
class Allocation {
 public:
  Allocation() = default;
  Allocation(Allocation&& other) noexcept { swap(other); }
  Allocation& operator=(Allocation&& other) noexcept {
    swap(other);
    return *this;
  }
  ~Allocation();

  void* data() const { return data_; }
  std::size_t size() const { return size_; }
  // Grows to at least `size` bytes and keeps the first `keep`.
  void grow(std::size_t size, std::size_t keep);
  // Does the same for one that is empty. Large ones take no memory until they are written.
  void grow_zeroed(std::size_t size);
  void use_small_pages() { huge_pages_ = false; }

 private:
  void swap(Allocation& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
  }
  void* data_ = nullptr;
  std::size_t size_ = 0;
  bool huge_pages_ = true;
};

template <class T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  Buffer() = default;
  explicit Buffer(std::size_t size) : size_(size) { memory_.grow(size * sizeof(T) + kSlack, 0); }
  Buffer(std::size_t size, T value) : Buffer(size) { std::fill(begin(), end(), value); }
  Buffer(Buffer&& other) noexcept : memory_(std::move(other.memory_)), size_(std::exchange(other.size_, 0)) {}
  Buffer& operator=(Buffer&& other) noexcept {
    std::swap(memory_, other.memory_);
    std::swap(size_, other.size_);
    return *this;
  }

  T* data() { return static_cast<T*>(memory_.data()); }
  const T* data() const { return static_cast<const T*>(memory_.data()); }
  T* begin() { return data(); }
  T* end() { return data() + size_; }
  const T* begin() const { return data(); }
  const T* end() const { return data() + size_; }
  T& operator[](std::size_t i) { return data()[i]; }
  const T& operator[](std::size_t i) const { return data()[i]; }
  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }

  // It suits data that is only read in order. It gains little from huge pages, which a virtual machine can be slow to
  // supply.
  void use_small_pages() { memory_.use_small_pages(); }

  // Returns whether growing to `size` elements leaves them where they are.
  bool holds(std::size_t size) const { return size * sizeof(T) + kSlack <= memory_.size(); }
  void reserve(std::size_t size) {
    if (!holds(size)) memory_.grow(std::max(size * sizeof(T) + kSlack, memory_.size() * 3 / 2), size_ * sizeof(T));
  }
  void resize(std::size_t size) {
    reserve(size);
    size_ = size;
  }
  void clear() { size_ = 0; }
  void push_back(T value) {
    reserve(size_ + 1);
    data()[size_++] = value;
  }
  void append(std::span<const T> values) {
    std::copy(values.begin(), values.end(), room(values.size()));
    size_ += values.size();
  }
  void drop_front(std::size_t count) {
    if (count == 0) return;
    size_ -= count;
    std::memmove(data(), data() + count, size_ * sizeof(T));
  }

  // To append an unknown number of elements, at most `count`: write from room(count), then call extend_to(last).
  T* room(std::size_t count) {
    reserve(size_ + count);
    return end();
  }
  void extend_to(const T* last) { size_ = static_cast<std::size_t>(last - data()); }

  std::string_view view() const { return {data(), size_}; }

 private:
  Allocation memory_;
  std::size_t size_ = 0;
};

using Bytes = Buffer<char>;

}  // namespace wordlaws
