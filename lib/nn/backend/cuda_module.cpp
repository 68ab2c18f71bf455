#include "nn/backend/cuda_module.h"

#include <dlfcn.h>

#include <cstdlib>
#include <filesystem>

#include "core/error.h"

namespace wordlaws::nn {

std::unique_ptr<Backend> make_cuda_backend() {
  namespace fs = std::filesystem;
  const char* const named = std::getenv("WORDLAWS_CUDA_MODULE");
  const std::string path =
      named != nullptr ? fs::absolute(named)
                       : fs::read_symlink("/proc/self/exe").parent_path().parent_path() / "lib/wordlaws/cuda.so";
  if (!fs::exists(path))
    throw Error("there is no CUDA back end at " + path + "; build wordlaws with nvcc on the PATH, or use --device cpu");
  void* const module = dlopen(path.c_str(), RTLD_NOW);
  void* const entry = module != nullptr ? dlsym(module, "wordlaws_make_cuda_backend") : nullptr;
  if (entry == nullptr)
    throw Error(std::string("cannot load the CUDA back end: ") + dlerror() +
                "; add CUDA's libraries to LD_LIBRARY_PATH");
  return std::unique_ptr<Backend>(reinterpret_cast<Backend* (*)(const char*)>(entry)(WORDLAWS_VERSION));
}

}  // namespace wordlaws::nn
