// A library that few runs need, and that is loaded only by those.
#pragma once

#include <dlfcn.h>

#include <string>

#include "core/error.h"

namespace wordlaws {

// Throws `remedy` if the library or the function is missing. The library is never unloaded.
template <class Function>
Function* function_in(const char* library, const char* name, const std::string& remedy) {
  void* const handle = dlopen(library, RTLD_NOW);
  void* const address = handle != nullptr ? dlsym(handle, name) : nullptr;
  if (address == nullptr) throw Error(remedy);
  return reinterpret_cast<Function*>(address);
}

}  // namespace wordlaws
