// Batcher's bitonic sort, in the form whose comparisons all point one way, so that the length may be any.
#pragma once

#include "nn/backend/cuda/teams.h"

namespace wordlaws::nn::cuda {

template <class Crew>
struct BitonicSort {
  // Merging runs of `size` / 2 takes a stage for each gap from `size` / 2 down to 1. This does those that are given.
  WL_KERNEL void merge(std::uint64_t* keys, int count, int size, int first_gap, int last_gap) {
    for (int gap = first_gap; gap >= last_gap; gap /= 2) {
      for (int pair = Crew::member();; pair += Crew::members()) {
        const int low = 2 * pair - (pair & (gap - 1)), high = low ^ (gap == size / 2 ? size - 1 : gap);
        if (low >= count) break;
        if (high >= count) continue;
        const std::uint64_t first = keys[low], second = keys[high];
        if (first < second) continue;
        keys[low] = second;
        keys[high] = first;
      }
      Crew::meet();
    }
  }

  WL_KERNEL void copy(std::uint64_t* to, const std::uint64_t* from, int count) {
    for (int i = Crew::member(); i < count; i += Crew::members()) to[i] = from[i];
    Crew::meet();
  }

  // The stages that stay within a piece of the keys are done in shared memory.
  WL_KERNEL void sort(std::uint64_t* keys, int count) {
    const int capacity = kKeysPerThread * Crew::members();
    std::uint64_t* const piece =
        shared_by_thread<std::uint64_t, kKeysPerThread>() + kKeysPerThread * (thread_in_block() - Crew::member());
    for (int size = capacity; size == capacity || size / 2 < count; size *= 2) {
      merge(keys, count, size, size / 2, capacity);
      for (int first = 0; first < count; first += capacity) {
        const int length = count - first < capacity ? count - first : capacity;
        copy(piece, keys + first, length);
        if (size > capacity) merge(piece, length, size, capacity / 2, 1);
        for (int run = 1; size == capacity && run < length; run *= 2) merge(piece, length, 2 * run, run, 1);
        copy(keys + first, piece, length);
      }
    }
  }
};

}  // namespace wordlaws::nn::cuda
