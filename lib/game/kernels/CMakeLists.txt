# The module that --device cuda loads.
include(CheckLanguage)
check_language(CUDA)
if(NOT CMAKE_CUDA_COMPILER)
  message(STATUS "There is no nvcc, so there will be no --device cuda")
  unset(CMAKE_CUDA_COMPILER CACHE)  # so that it is looked for again
  return()
endif()
# For Ampere and Ada, for Hopper, and as code that the driver compiles for later ones. CMake's own trial of the compiler
# must do without these, which an old one would refuse.
set(WORDLAWS_CUDA_ARCHITECTURES "80-real;90" CACHE STRING "The GPUs to build for")
enable_language(CUDA)
find_package(CUDAToolkit)
if(CMAKE_CUDA_COMPILER_VERSION VERSION_LESS 12 OR NOT TARGET CUDA::cublas)
  message(WARNING "--device cuda needs CUDA 12 or later, with cuBLAS, and is left out")
  return()
endif()

# nvcc 13.0 knows no later standard than C++20, so the headers of kernels keep to that.
add_library(cuda_module MODULE cuda.cu)
target_link_libraries(cuda_module PRIVATE wordlaws_cuda_backend CUDA::cublas CUDA::cudart_static)
target_compile_options(cuda_module PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr -ftz=true>)
set_target_properties(cuda_module PROPERTIES CUDA_STANDARD 20 CUDA_EXTENSIONS OFF OUTPUT_NAME cuda PREFIX "" INSTALL_RPATH_USE_LINK_PATH ON
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/wordlaws)
set_property(TARGET cuda_module PROPERTY CUDA_ARCHITECTURES ${WORDLAWS_CUDA_ARCHITECTURES})
add_dependencies(programs cuda_module)
install(TARGETS cuda_module DESTINATION lib/wordlaws COMPONENT cuda)
