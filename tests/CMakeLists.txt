find_package(Catch2 REQUIRED)
include(Catch)

set(WORDLAWS_SHARED ${PROJECT_SOURCE_DIR}/../shared CACHE PATH "Real corpora and baselines; their tests are skipped without it")

set(WORDLAWS_TESTED_PROGRAMS ${PROJECT_BINARY_DIR}/bin CACHE PATH "The folder of the programs that the tests start")

add_library(test_main OBJECT support/main.cpp)
target_link_libraries(test_main PUBLIC Catch2::Catch2)
target_compile_options(test_main PRIVATE -O0)
target_compile_definitions(test_main PUBLIC CATCH_MAJOR=${Catch2_VERSION_MAJOR})
target_include_directories(test_main PRIVATE .)

add_library(test_reference OBJECT game/reference.cpp)
target_link_libraries(test_reference PUBLIC wordlaws::runs)
target_include_directories(test_reference PRIVATE .)

file(GLOB sources CONFIGURE_DEPENDS */*_test.cpp support/harness.cpp)
add_executable(wordlaws_tests ${sources})
target_link_libraries(wordlaws_tests PRIVATE test_main test_reference wordlaws::report)
target_include_directories(wordlaws_tests PRIVATE .)
target_compile_definitions(wordlaws_tests PRIVATE $<$<EQUAL:${Catch2_VERSION_MAJOR},2>:CATCH_CONFIG_FAST_COMPILE>
                           SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                           BIN_DIR="${WORDLAWS_TESTED_PROGRAMS}" SHARED_DIR="${WORDLAWS_SHARED}"
                           COMPILER="$<IF:$<BOOL:${CMAKE_CROSSCOMPILING}>,c++,${CMAKE_CXX_COMPILER}>")
# Optimising the tests would take longer than running them.
target_compile_options(wordlaws_tests PRIVATE -O0)
target_precompile_headers(wordlaws_tests PRIVATE support/harness.h)
add_dependencies(wordlaws_tests programs)
catch_discover_tests(wordlaws_tests PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED:" TIMEOUT 600)

add_executable(product_share bench/product_share.cpp)
target_link_libraries(product_share PRIVATE wordlaws::runs)

# Always compiled, so that it is linted; linked only where libFuzzer is asked for.
add_library(fuzz_entry OBJECT fuzz/fuzz.cpp)
target_link_libraries(fuzz_entry PUBLIC wordlaws::language)
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  add_executable(fuzzer)
  target_link_libraries(fuzzer PRIVATE fuzz_entry -fsanitize=fuzzer)
endif()

# Vector code is tested again on each older instruction set.
foreach(level avx2 portable)
  add_test(NAME "vector code on ${level}" COMMAND wordlaws_tests [simd])
  set_tests_properties("vector code on ${level}" PROPERTIES ENVIRONMENT "WORDLAWS_SIMD=${level};ONEDNN_MAX_CPU_ISA=AVX2")
endforeach()

# The CUDA back end's own sources, on an emulation of CUDA.
file(GLOB emulation_sources CONFIGURE_DEPENDS nn/emulated_cuda/*.cpp)
add_library(emulated_cuda MODULE ${emulation_sources})
target_include_directories(emulated_cuda PRIVATE nn/emulated_cuda)
target_link_libraries(emulated_cuda PRIVATE wordlaws_cuda_backend)
target_compile_options(emulated_cuda PRIVATE -O1 -Wno-unknown-pragmas -fno-strict-aliasing)
set_target_properties(emulated_cuda PROPERTIES UNITY_BUILD OFF CXX_VISIBILITY_PRESET hidden)
add_dependencies(wordlaws_tests emulated_cuda)
add_test(NAME "the CUDA back end on an emulated GPU" COMMAND wordlaws_tests [device])
set_tests_properties("the CUDA back end on an emulated GPU" PROPERTIES COST 100
                     ENVIRONMENT "TEST_ON_CUDA=1;WORDLAWS_CUDA_MODULE=$<TARGET_FILE:emulated_cuda>")

add_test(NAME "the CUDA back end on a GPU" COMMAND sh -c [[
  test "$1" = 1 && nvidia-smi -L || { echo "SKIPPED: there is no GPU, or the build had no nvcc"; exit; }
  TEST_ON_CUDA=1 "$0" "[device],[large]"]] $<TARGET_FILE:wordlaws_tests> $<TARGET_EXISTS:cuda_module>)
set_tests_properties("the CUDA back end on a GPU" PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED:")
