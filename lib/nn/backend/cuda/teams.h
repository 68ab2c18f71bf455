// The two kinds of team that run a row on a GPU. A block has blockDim.y tiles of blockDim.x threads. Each tile runs a
// row, and the whole block then runs any of those rows that were too much for a tile.
#pragma once

#include <cuda_runtime.h>

#include <cstdint>

#include "nn/kernels/row.h"

#define WL_KERNEL static __device__ __forceinline__
#define WL_LAMBDA

namespace wordlaws::nn::cuda {

inline constexpr int kLargestBlock = 512, kMostWarps = 16;
inline constexpr unsigned kWholeWarp = 0xFFFFFFFF;
// A team sorts so many keys for each of its threads in shared memory.
inline constexpr int kKeysPerThread = 8;

WL_KERNEL int thread_in_block() { return static_cast<int>(threadIdx.y * blockDim.x + threadIdx.x); }

// Returns shared memory with kCount values for each of a block's threads. There is one for each type, which all teams
// share.
template <class T, int kCount = 1>
WL_KERNEL T* shared_by_thread() {
  __shared__ T values[kLargestBlock * kCount];
  return values;
}

// Its size is a power of two, and at most a warp.
template <bool kIsWarp>
struct Tile {
  static constexpr bool kIsBlock = false;

  WL_KERNEL int member() { return static_cast<int>(threadIdx.x); }
  WL_KERNEL int members() { return kIsWarp ? warpSize : static_cast<int>(blockDim.x); }
  WL_KERNEL unsigned mask() {
    if (kIsWarp) return kWholeWarp;
    return kWholeWarp >> (32 - members()) << (thread_in_block() - member()) % warpSize;
  }
  WL_KERNEL void meet() { __syncwarp(mask()); }

  template <class T, class Join>
  WL_KERNEL T reduce(T value, Join join) {
    for (int gap = members() / 2; gap > 0; gap /= 2) value = join(value, __shfl_xor_sync(mask(), value, gap));
    return value;
  }

  WL_KERNEL Tally tally(int value) {
    const int place = thread_in_block() & (members() - 1);
    for (int gap = 1; gap < members(); gap *= 2) {
      const int before = __shfl_up_sync(mask(), value, gap, members());
      if (place >= gap) value += before;
    }
    return {value, __shfl_sync(mask(), value, members() - 1, members())};
  }
};

struct WholeBlock {
  static constexpr bool kIsBlock = true;

  WL_KERNEL int member() { return thread_in_block(); }
  WL_KERNEL int members() { return static_cast<int>(blockDim.x * blockDim.y); }
  WL_KERNEL void meet() { __syncthreads(); }

  // Each warp posts one value, and all threads get the list.
  template <class T>
  WL_KERNEL const T* post_by_warp(T value) {
    __shared__ T posted[kMostWarps];
    meet();  // The last list may still be being read.
    if (member() % warpSize == 0) posted[member() / warpSize] = value;
    meet();
    return posted;
  }

  template <class T, class Join>
  WL_KERNEL T reduce(T value, Join join) {
    const T* const by_warp = post_by_warp(Tile<true>::reduce(value, join));
    value = by_warp[0];
    for (int warp = 1; warp * warpSize < members(); ++warp) value = join(value, by_warp[warp]);
    return value;
  }

  WL_KERNEL Tally tally(int value) {
    const Tally in_warp = Tile<true>::tally(value);
    const int* const by_warp = post_by_warp(in_warp.total);
    Tally whole{in_warp.through, 0};
    for (int warp = 0; warp * warpSize < members(); ++warp) {
      whole.through += warp < member() / warpSize ? by_warp[warp] : 0;
      whole.total += by_warp[warp];
    }
    return whole;
  }
};

}  // namespace wordlaws::nn::cuda
