# Neural networks over tries, for a processor or a GPU: back ends, kernels, cells and layers. It knows no game.
# oneDNN's OpenMP is linked only to tell it to use one thread.
add_folder(USES wordlaws::core ${DNNL_LIBRARY} ${GOMP_LIBRARY} ${CMAKE_DL_LIBS} EXCLUDE ^backend/cuda/)

# The GPU's back end goes into a module of its own, and into the tests' emulation of one.
file(GLOB cuda_sources CONFIGURE_DEPENDS backend.cpp backend/cuda/*.cpp)
add_library(wordlaws_cuda_backend INTERFACE)
target_sources(wordlaws_cuda_backend INTERFACE ${cuda_sources})
target_link_libraries(wordlaws_cuda_backend INTERFACE wordlaws::headers)

# The cells' bodies are found by their files.
file(GLOB cell_bodies CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/lib cells/*-inl.h)
list(TRANSFORM cell_bodies REPLACE ".+" "#include \"\\0\"\n")
string(JOIN "" cell_bodies ${cell_bodies})
file(CONFIGURE OUTPUT ../generated/nn/cells/all-inl.h CONTENT "${cell_bodies}")
