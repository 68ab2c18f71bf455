cmake_minimum_required(VERSION 4.4)
project(wordlaws VERSION 0.3.0 LANGUAGES CXX DESCRIPTION "statistical laws of texts and emergent languages")
include(GNUInstallDirs)
# Cross compilers lag behind, and serve only the tests for arm64.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16 AND NOT CMAKE_CROSSCOMPILING)
  message(FATAL_ERROR "wordlaws needs GCC 16, and this is ${CMAKE_CXX_COMPILER_VERSION}. "
                      "`make -f Makefile.wrapper conda` brings it, without root.")
endif()

option(WORDLAWS_WERROR "Treat compiler warnings as errors" OFF)
option(WORDLAWS_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(WORDLAWS_CUDA "Build the CUDA back end if there is nvcc" ON)
option(WORDLAWS_PYTHON "Build the Python module" OFF)
option(BUILD_TESTING "Build the tests" ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
if(WORDLAWS_PYTHON)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${WORDLAWS_WERROR})

# Without contraction, a seed gives the same tokens on processors with and without fused multiply-add.
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wpedantic;-Wshadow;-ffp-contract=off>")
# A filter loads only the shared libraries that it calls.
add_link_options(LINKER:--as-needed)
if(WORDLAWS_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()

# The Debian package keeps its C++ run time there.
list(APPEND CMAKE_INSTALL_RPATH $ORIGIN/../lib/wordlaws/gcc)

add_subdirectory(lib)
add_subdirectory(tools)
if(WORDLAWS_PYTHON)
  add_subdirectory(tools/python)
endif()
add_subdirectory(man)
if(WORDLAWS_CUDA AND NOT WORDLAWS_SANITIZE)
  add_subdirectory(lib/game/kernels)
endif()
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()

install(DIRECTORY data/ DESTINATION ${CMAKE_INSTALL_DATADIR}/wordlaws PATTERN *.png EXCLUDE
        PATTERN *.sbatch PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(FILES data/laws.png data/lengths.png data/kato.png DESTINATION ${CMAKE_INSTALL_DOCDIR}/data)
install(FILES tools/package/copyright TYPE DOC)

# Debian's own C++ run time is older than the compiler's, so the package brings that.
execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libstdc++.so.6 OUTPUT_VARIABLE run_time
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
set(stripped_run_time ${PROJECT_BINARY_DIR}/libstdc++.so.6)
install(CODE "execute_process(COMMAND [[${CMAKE_STRIP}]] -o [[${stripped_run_time}]] [[${run_time}]] COMMAND_ERROR_IS_FATAL ANY)"
        COMPONENT run_time EXCLUDE_FROM_ALL)
install(FILES ${stripped_run_time} DESTINATION lib/wordlaws/gcc COMPONENT run_time EXCLUDE_FROM_ALL)

set(CPACK_GENERATOR DEB)
# The component cuda is left out, since Debian does not have its libraries.
set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};wordlaws;Unspecified;/" "${PROJECT_BINARY_DIR};wordlaws;run_time;/")
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The wordlaws maintainers <maintainers@wordlaws.invalid>" CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION
    "Unix filters that measure Zipf's law, Heaps' law and long-range correlation\nin text, speech, music and code, generate random processes, train signaling\ngames, and score emergent languages.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "gnuplot-nox | gnuplot-x11 | gnuplot-qt, fonts-dejavu-core, ${WORDLAWS_ZIP_PACKAGE}")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "man-db")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libmecab2, mecab-ipadic-utf8, parallel, bash-completion")
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

# Debian's policy asks for a changelog in its own form.
string(TIMESTAMP today "%a, %d %b %Y 00:00:00 +0000" UTC)
file(WRITE ${PROJECT_BINARY_DIR}/changelog "wordlaws (${PROJECT_VERSION}) unstable; urgency=medium\n\n"
           "  * See CHANGELOG.md.\n\n -- ${CPACK_PACKAGE_CONTACT}  ${today}\n")
execute_process(COMMAND gzip -9nf ${PROJECT_BINARY_DIR}/changelog COMMAND_ERROR_IS_FATAL ANY)
install(FILES ${PROJECT_BINARY_DIR}/changelog.gz TYPE DOC)
include(CPack)
