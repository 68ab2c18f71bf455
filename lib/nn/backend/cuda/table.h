// Compiles a list of kernels for a GPU. `Bodies` is a class template that holds row-inl.h and the kernels' bodies.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "core/error.h"
#include "nn/backend/cuda/launch.h"
#include "nn/backend/cuda/sort.h"
#include "nn/backend/cuda/vector.h"

namespace wordlaws::nn::cuda {

// Kernels that are launched as one, whenever they are run in this order on equally many rows. The i-th row of each
// must need no other than the i-th rows of those before it. The last may instead be a block kernel of one row, which
// may need everything: the block that finishes last runs it.
template <class... Kernels>
struct Joined {};

template <class Kernel>
struct Part {
  Kernel kernel;
  int begin;
};

template <class... Kernels>
struct Parts : Part<Kernels>... {};

// All the parts of a launch share this.
struct Grid {
  int rows;
  int scratch;  // Each tile has so many floats of shared memory.
  unsigned* finished_blocks;
};

inline constexpr int kWideValues = 4, kSmallBlock = 128;
// With the shared memory that kernels declare, this stays under the 48 KB that a block gets without asking.
inline constexpr int kMostScratch = 9 * 1024;

template <template <class, int, bool> class Bodies, bool kIsHalf, class... Kernels>
struct Device {
  template <class Kernel>
  static constexpr int kWidth = Kernel::kTeam == Team::kWide ? kWideValues : 1;
  template <class Kernel>
  using InTile = Bodies<Tile<Kernel::kTeam == Team::kWide>, kWidth<Kernel>, Kernel::kTeam == Team::kWide && kIsHalf>;
  template <class Kernel>
  using InBlock = Bodies<WholeBlock, kWidth<Kernel>, Kernel::kTeam == Team::kWide && kIsHalf>;

  template <class Kernel>
  static constexpr bool kHasWorkload = requires(Kernel kernel) { InTile<Kernel>::workload(kernel, 0); };
  static constexpr bool kHasHeavyRows = (kHasWorkload<Kernels> || ...);
  static constexpr bool kUsesBlock = kHasHeavyRows || ((Kernels::kTeam == Team::kBlock) || ...);
  static constexpr bool kHasBlockRows = ((Kernels::kTeam == Team::kBlock) && ...);

  // Heavy rows lie together, so neighbours go to different blocks.
  WL_KERNEL int row_of_tile(unsigned tile) {
    return static_cast<int>(kHasHeavyRows ? tile * gridDim.x + blockIdx.x : blockIdx.x * blockDim.y + tile);
  }

  template <class Kernel>
  WL_KERNEL void run_in_tiles(const Part<Kernel>& part, const Grid& grid, float* scratch) {
    const int row = row_of_tile(threadIdx.y);
    bool is_heavy = false;
    if constexpr (kHasWorkload<Kernel>)
      is_heavy = row < grid.rows && InTile<Kernel>::workload(part.kernel, part.begin + row) > warpSize;
    if (row < grid.rows && !is_heavy && (Kernel::kTeam != Team::kThread || threadIdx.x == 0))
      InTile<Kernel>::run(part.kernel, Row{part.begin + row, row, scratch + threadIdx.y * grid.scratch});
    if constexpr (kHasWorkload<Kernel>) {
      bool* const heavy_tiles = shared_by_thread<bool>();
      if (threadIdx.x == 0) heavy_tiles[threadIdx.y] = is_heavy;
      if (__syncthreads_or(is_heavy ? 1 : 0) == 0) return;
      for (unsigned tile = 0; tile < blockDim.y && row_of_tile(tile) < grid.rows; ++tile) {
        if (!heavy_tiles[tile]) continue;
        InBlock<Kernel>::run(part.kernel, Row{part.begin + row_of_tile(tile), row_of_tile(tile), scratch});
        __syncthreads();
      }
      __syncthreads();  // The next part may not mark its own heavy tiles yet.
    } else {
      __syncwarp(kWholeWarp);
    }
  }

  // Whoever is told so sees what all blocks have stored.
  WL_KERNEL bool finishes_last(const Grid& grid) {
    __syncthreads();
    bool is_last = false;
    if (thread_in_block() == 0) {
      __threadfence();
      is_last = atomicInc(grid.finished_blocks, gridDim.x - 1) == gridDim.x - 1;
      __threadfence();
    }
    return __syncthreads_or(is_last ? 1 : 0) != 0;
  }

  template <class Kernel>
  WL_KERNEL void run_part(const Part<Kernel>& part, const Grid& grid, float* scratch) {
    if constexpr (kHasBlockRows) {
      const auto row = static_cast<int>(blockIdx.x);
      InBlock<Kernel>::run(part.kernel, Row{part.begin + row, row, scratch});
    } else if constexpr (Kernel::kTeam == Team::kBlock) {
      if (finishes_last(grid)) InBlock<Kernel>::run(part.kernel, Row{part.begin, 0, scratch});
    } else {
      run_in_tiles(part, grid, scratch);
    }
  }
};

// A launch says how many there are.
extern __shared__ Vector<kWideValues> scratch_rows[];

template <class Device, class... Kernels>
__global__ void __launch_bounds__(Device::kUsesBlock ? kLargestBlock : kSmallBlock, Device::kUsesBlock ? 2 : 8)
    run_parts(const Grid grid, const __grid_constant__ Parts<Kernels...> parts) {
  (Device::run_part(static_cast<const Part<Kernels>&>(parts), grid, reinterpret_cast<float*>(scratch_rows)), ...);
}

// The order of a row's sums depends on its team, so this depends on nothing but the kernel and the kind of GPU.
template <class Kernel>
int tile_size(const Kernel& kernel, int warp) {
  constexpr int kColumnsPerThread = 6;
  if (Kernel::kTeam == Team::kWide) return warp;
  if (Kernel::kTeam != Team::kNarrow) return 1;
  // The smallest tile can sort as many keys as a row may have without being heavy.
  int size = std::max(1, warp / kKeysPerThread);
  if constexpr (requires { kernel.columns(); }) {
    while (size < warp && size * kColumnsPerThread < kernel.columns()) size *= 2;
  }
  return size;
}

template <class Kernel>
int scratch_size(const Kernel& kernel) {
  if constexpr (requires { kernel.scratch(); }) {
    return kCudaLayout.pitch(kernel.scratch());
  } else {
    return 0;
  }
}

template <class Kernel>
bool needs_half(const Kernel& kernel) {
  if constexpr (Kernel::kTeam == Team::kWide) {
    return kernel.precision() == Precision::kBf16;
  } else {
    return false;
  }
}

template <class Device, class... Kernels>
cudaError_t launch_grid(const Target& target, int rows, const Part<Kernels>&... parts) {
  const int tile = std::max({tile_size(parts.kernel, target.warp)...});
  const int scratch = std::max({scratch_size(parts.kernel)...});
  if (scratch > kMostScratch) throw Error("a state may have at most 8,192 values on a GPU; use --device cpu");
  int tiles = std::min(target.largest_block, Device::kUsesBlock ? kLargestBlock : kSmallBlock) / tile;
  while (tiles * scratch > kMostScratch) tiles /= 2;
  int blocks = Device::kHasBlockRows ? rows : (rows + tiles - 1) / tiles;
  // A few rows may all be heavy.
  if (Device::kHasHeavyRows) blocks = std::max(blocks, std::min(rows, target.multiprocessors));
  cudaLaunchConfig_t shape{};
  shape.gridDim = dim3(blocks);
  shape.blockDim = dim3(tile, tiles);
  shape.dynamicSmemBytes = sizeof(float) * tiles * scratch;
  shape.stream = target.stream;
  return cudaLaunchKernelEx(&shape, run_parts<Device, Kernels...>, Grid{rows, scratch, target.finished_blocks},
                            Parts<Kernels...>{parts...});
}

template <template <class, int, bool> class Bodies, class... Kernels>
struct Compiled {
  static Launcher launcher() { return {{typeid(Kernels)...}, &launch}; }

  static cudaError_t launch(std::span<const Launch> launches, const Target& target) {
    return launch_each(launches, target, std::index_sequence_for<Kernels...>());
  }

  template <std::size_t... kPlaces>
  static cudaError_t launch_each(std::span<const Launch> launches, const Target& target,
                                 std::index_sequence<kPlaces...> /*places*/) {
    return launch_parts(target, launches[0].count,
                        Part<Kernels>{launches[kPlaces].kernel.template as<Kernels>(), launches[kPlaces].begin}...);
  }

  static cudaError_t launch_parts(const Target& target, int rows, const Part<Kernels>&... parts) {
    if constexpr (((Kernels::kTeam == Team::kWide) || ...)) {
      if ((needs_half(parts.kernel) || ...))
        return launch_grid<Device<Bodies, true, Kernels...>>(target, rows, parts...);
    }
    return launch_grid<Device<Bodies, false, Kernels...>>(target, rows, parts...);
  }
};

template <template <class, int, bool> class Bodies, class... Kernels>
Launcher compile_joined(Joined<Kernels...> /*joined*/) {
  return Compiled<Bodies, Kernels...>::launcher();
}

template <template <class, int, bool> class Bodies, class... Kernels, class... Joins>
std::vector<Launcher> compile(KernelList<Kernels...> /*list*/, Joins... joins) {
  return {Compiled<Bodies, Kernels>::launcher()..., compile_joined<Bodies>(joins)...};
}

}  // namespace wordlaws::nn::cuda
