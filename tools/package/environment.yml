# All that building, testing and running need, from conda-forge. `make -f Makefile.wrapper conda` uses it.
name: wordlaws
channels:
  - conda-forge
dependencies:
  - gxx>=16
  - cmake>=4.4
  - ninja
  - pkg-config
  - icu
  - fftw
  - libboost-devel
  - zstd
  - liblzma-devel
  - cli11
  - fmt
  - nlohmann_json
  - libhwy
  - xxhash
  - onednn
  - libzip
  - zlib
  - libxml2-devel
  - simdjson
  - catch2
  - gnuplot
  - bzip2
  - xz
  - python
  - pip
  - numpy
  - pybind11
  - scikit-build-core
  - pytest
  - mypy
  - ruff
