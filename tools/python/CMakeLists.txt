# The Python module. pip builds it through pyproject.toml; -DWORDLAWS_PYTHON=ON builds it beside the programs.
find_package(Python 3.9 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 REQUIRED CONFIG)

pybind11_add_module(python_module NO_EXTRAS call.cpp items.cpp module.cpp records.cpp)
target_link_libraries(python_module PRIVATE wordlaws::cli)
set_target_properties(python_module PROPERTIES OUTPUT_NAME _core)
add_dependencies(programs python_module)

if(SKBUILD)
  install(TARGETS python_module DESTINATION wordlaws COMPONENT python)
else()
  set(site lib/python${Python_VERSION_MAJOR}.${Python_VERSION_MINOR}/site-packages)
  install(TARGETS python_module DESTINATION ${site}/wordlaws COMPONENT python)
  install(DIRECTORY wordlaws DESTINATION ${site} COMPONENT python PATTERN __pycache__ EXCLUDE)
endif()
