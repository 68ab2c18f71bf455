// What a back end runs: a kernel or a product, with its arguments.
//
// A kernel is a struct of arguments, in a header, and a body `run(kernel, row)`, in the -inl.h file beside it, which is
// written once for all back ends. It works on one row at a time. No two rows of a run write the same value, and every
// sum has a fixed order, so results do not depend on how rows are shared out.
//
// The struct says who runs a row, in `kTeam`, and may have these functions:
//   int columns() const          the length of the row's loops, from which a GPU sizes a narrow team
//   int scratch() const          the floats that the body may use at row.scratch
//   Precision precision() const  that of all the matrices that a wide kernel reads through values_at
#pragma once

#include <cstring>
#include <type_traits>
#include <typeinfo>

#include "nn/matrix.h"

namespace wordlaws::nn {

// This says which threads run one row on a GPU. On a processor it is always one thread, which has vectors.
enum class Team {
  kThread,  // The body uses neither vectors nor team functions.
  kNarrow,  // A few threads take one value each.
  kWide,    // A warp's threads take several values each, so every row must be aligned as the Layout says.
  kBlock,   // There are few rows, and each is much work.
};

// A back end is compiled for a list of kernels.
template <class... Kernels>
struct KernelList {
  template <class... Others>
  constexpr KernelList<Kernels..., Others...> operator+(KernelList<Others...> /*others*/) const {
    return {};
  }
};

class PackedWeights;

// It computes y = x Wᵀ, or backward y = x W. Each back end supplies it. On a processor x and y must have no other
// columns.
struct Multiply {
  static constexpr Team kTeam = Team::kWide;
  PackedWeights* weights;
  Matrix x, y;
  bool backward = false, accumulate = false;
};

// Holds any kernel, or nothing.
class Op {
 public:
  Op() {}  // NOLINT(modernize-use-equals-default): that would clear the arguments.

  template <class Kernel>
  Op(const Kernel& kernel) : type_(&typeid(Kernel)), team_(Kernel::kTeam) {  // NOLINT(google-explicit-constructor)
    static_assert(std::is_trivially_copyable_v<Kernel> && sizeof kernel <= sizeof arguments_);
    std::memcpy(arguments_.data(), &kernel, sizeof kernel);
  }

  bool empty() const { return type_ == nullptr; }
  const std::type_info& type() const { return *type_; }
  Team team() const { return team_; }

  template <class Kernel>
  bool holds() const {
    return type_ != nullptr && *type_ == typeid(Kernel);
  }
  template <class Kernel>
  const Kernel& as() const {
    return *reinterpret_cast<const Kernel*>(arguments_.data());
  }

 private:
  const std::type_info* type_ = nullptr;
  Team team_ = Team::kThread;
  alignas(std::max_align_t) std::array<std::byte, 768> arguments_;
};

}  // namespace wordlaws::nn
