// Compiles a list of kernels for the processor. It is included inside each Highway target's namespace, after row-inl.h
// and the kernels' bodies.

template <class Kernel>
HWY_NOINLINE void run_rows(const Op& op, int begin, int end, int local_begin) {
  const Kernel kernel = op.as<Kernel>();  // No store can alias this copy.
  float* scratch = nullptr;
  if constexpr (requires { kernel.scratch(); }) scratch = thread_scratch(kernel.scratch());
  for (int row = begin; row < end; ++row) run(kernel, Row{row, row - begin + local_begin, scratch});
}

template <class... Kernels>
CpuKernels compile(KernelList<Kernels...> /*list*/) {
  return {{typeid(Kernels), &run_rows<Kernels>}...};
}
