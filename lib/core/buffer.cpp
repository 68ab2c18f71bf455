#include "core/buffer.h"

#include <sys/mman.h>

#include <cstdlib>
#include <new>

namespace wordlaws {
namespace {

constexpr std::size_t kCacheLine = 64;
constexpr std::size_t kHugePage = std::size_t{2} << 20;

bool is_mapped(std::size_t size) { return size >= kHugePage; }
std::size_t round_up(std::size_t size, std::size_t unit) { return (size + unit - 1) / unit * unit; }

void* checked(void* mapping, std::size_t size, bool huge_pages) {
  if (mapping == MAP_FAILED) throw std::bad_alloc();
  if (huge_pages) madvise(mapping, size, MADV_HUGEPAGE);  // It is only advice: small pages are slower, not wrong.
  return mapping;
}

}  // namespace

Allocation::~Allocation() {
  if (is_mapped(size_)) {
    munmap(data_, size_);
  } else {
    std::free(data_);
  }
}

void Allocation::grow(std::size_t size, std::size_t keep) {
  size = round_up(size, kCacheLine);
  // What has grown so far will likely go on, and each further copy would touch new pages.
  if (keep > 0 && size >= kHugePage / 4) size = std::max(size, kHugePage);
  if (is_mapped(size)) size = round_up(size, kHugePage);
  if (is_mapped(size_)) {
    data_ = checked(mremap(data_, size_, size, MREMAP_MAYMOVE), size, huge_pages_);
    size_ = size;
    return;
  }
  Allocation larger;
  larger.data_ =
      is_mapped(size)
          ? checked(mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), size, huge_pages_)
          : std::aligned_alloc(kCacheLine, size);
  if (larger.data_ == nullptr) throw std::bad_alloc();
  larger.size_ = size;
  if (keep > 0) std::memcpy(larger.data_, data_, keep);
  swap(larger);
}

void Allocation::grow_zeroed(std::size_t size) {
  grow(size, 0);
  if (!is_mapped(size_)) std::memset(data_, 0, size_);
}

}  // namespace wordlaws
