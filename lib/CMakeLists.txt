find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(Boost 1.74 REQUIRED COMPONENTS iostreams)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_library(GOMP_LIBRARY libgomp.so.1 REQUIRED)
find_library(DNNL_LIBRARY dnnl REQUIRED)
pkg_check_modules(FFTW REQUIRED IMPORTED_TARGET fftw3)
pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(LZMA REQUIRED IMPORTED_TARGET liblzma>=5.4)
pkg_check_modules(ZIP REQUIRED IMPORTED_TARGET libzip)
find_path(HIGHWAY_INCLUDE hwy/highway.h REQUIRED)
find_path(RANDOM123_INCLUDE Random123/philox.h REQUIRED)
find_path(XXHASH_INCLUDE xxhash.h REQUIRED)

# A folder is a library, which can link only to what it is said to use.
function(add_folder name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/make_[a-z_]+\\.cpp$|/nn/backend/cuda/")
  add_library(wordlaws_${name} STATIC ${sources})
  add_library(wordlaws::${name} ALIAS wordlaws_${name})
  target_link_libraries(wordlaws_${name} PUBLIC ${ARGN})
endfunction()

add_library(wordlaws_headers INTERFACE)
add_library(wordlaws::headers ALIAS wordlaws_headers)
target_include_directories(wordlaws_headers INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(wordlaws_headers SYSTEM INTERFACE ${HIGHWAY_INCLUDE} ${RANDOM123_INCLUDE} ${XXHASH_INCLUDE})
target_compile_definitions(wordlaws_headers INTERFACE WORDLAWS_VERSION="${PROJECT_VERSION}")

add_folder(core wordlaws::headers fmt::fmt Threads::Threads)
# Highway is used without its library (see core/simd.h), and only for the targets that choose_simd knows.
target_compile_definitions(wordlaws_core PUBLIC HWY_IS_DEBUG_BUILD=0
                           "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SSE4|HWY_AVX3_DL|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")

add_folder(io wordlaws::core ICU::uc Boost::iostreams PkgConfig::ZSTD PkgConfig::LZMA nlohmann_json::nlohmann_json)
add_folder(cli wordlaws::io CLI11::CLI11)
add_folder(text wordlaws::io ${CMAKE_DL_LIBS})
add_folder(laws wordlaws::io PkgConfig::FFTW)
add_folder(processes wordlaws::core)
add_folder(plot wordlaws::io)
add_folder(language wordlaws::laws PkgConfig::ZIP)
add_folder(report wordlaws::text wordlaws::laws wordlaws::processes wordlaws::plot wordlaws::language)
# oneDNN's OpenMP is linked only to tell it to use one thread.
add_folder(nn wordlaws::core ${DNNL_LIBRARY} ${GOMP_LIBRARY} ${CMAKE_DL_LIBS})
add_folder(game wordlaws::nn wordlaws::language)
add_folder(runs wordlaws::game)
set_source_files_properties(game/kernels/cpu.cpp PROPERTIES COMPILE_OPTIONS "-ffp-contract=fast;-fno-math-errno")

# The GPU's back end goes into a module of its own, and into the tests' emulation of one.
file(GLOB cuda_backend_sources CONFIGURE_DEPENDS nn/backend.cpp nn/backend/cuda/*.cpp)
set(cuda_backend_sources ${cuda_backend_sources} PARENT_SCOPE)

# The cells' bodies are found by their files.
file(GLOB cell_bodies CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} nn/cells/*-inl.h)
list(TRANSFORM cell_bodies REPLACE ".+" "#include \"\\0\"\n")
string(JOIN "" cell_bodies ${cell_bodies})
file(CONFIGURE OUTPUT generated/nn/cells/all-inl.h CONTENT "${cell_bodies}")
target_include_directories(wordlaws_headers INTERFACE ${CMAKE_CURRENT_BINARY_DIR}/generated)

# The presets are built in.
file(GLOB preset_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/presets/*.conf)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${preset_files})
foreach(file ${preset_files})
  cmake_path(GET file STEM name)
  file(READ ${file} text)
  string(APPEND preset_list "{\"${name}\", R\"conf(${text})conf\"},\n")
endforeach()
file(CONFIGURE OUTPUT presets.cpp @ONLY CONTENT [[
#include "runs/config.h"
const std::vector<wordlaws::Preset>& wordlaws::presets() {
  static const std::vector<Preset> all{@preset_list@};
  return all;
}
]])
target_sources(wordlaws_runs PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/presets.cpp)

add_executable(make_char_table text/make_char_table.cpp)
target_include_directories(make_char_table PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(make_char_table PRIVATE ICU::uc)
add_custom_command(OUTPUT char_table.cpp COMMAND make_char_table char_table.cpp DEPENDS make_char_table)
target_sources(wordlaws_text PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/char_table.cpp)

# Highway's files include themselves, once for each instruction set.
set_source_files_properties(io/scan.cpp text/words.cpp game/kernels/cpu.cpp language/pair_counts.cpp ${CMAKE_CURRENT_BINARY_DIR}/char_table.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
