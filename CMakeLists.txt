cmake_minimum_required(VERSION 3.25)
project(wordlaws VERSION 0.3.0 LANGUAGES CXX DESCRIPTION "statistical laws of texts and emergent languages")
include(GNUInstallDirs)

option(WORDLAWS_WERROR "Treat compiler warnings as errors" OFF)
option(WORDLAWS_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(WORDLAWS_CUDA "Build the CUDA back end if there is nvcc" ON)
option(WORDLAWS_PYTHON "Build the Python module" OFF)
option(BUILD_TESTING "Build the tests" ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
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
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 gives these falsely, inside std::string and std::variant.
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wno-restrict;-Wno-maybe-uninitialized>")
elseif(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # Later ones give this falsely, for a reference into a static table.
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wno-dangling-reference>")
endif()
# A filter loads only the shared libraries that it calls.
add_link_options(LINKER:--as-needed)
if(WORDLAWS_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()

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

set(CPACK_GENERATOR DEB)
# Without the component cuda, whose libraries Debian does not have.
set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};wordlaws;Unspecified;/")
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
