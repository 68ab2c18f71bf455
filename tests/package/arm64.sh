#!/usr/bin/env bash
# arm64.sh FOLDER PACKAGE...: cross-builds for arm64 against those packages, and runs the tests of the text filters and
# of all vector code under qemu. FOLDER keeps the compiler, which $CONDA takes from conda-forge, the libraries and the
# build.
set -euo pipefail
source=$(realpath "$(dirname "$0")/../..")
folder=$(realpath -m "$1")
shift
root=$folder/root
compiler=$folder/compiler/bin/aarch64-conda-linux-gnu-g++
libraries=$root/usr/lib/aarch64-linux-gnu

[[ -x $compiler ]] || "${CONDA:?this needs micromamba, mamba or conda}" create -q -y -p "$folder/compiler" -c conda-forge \
  'gxx_impl_linux-aarch64>=15'
if [[ ! -d $root ]]; then
  rm -rf "$root.partial"
  mkdir -p "$folder"
  mmdebstrap --quiet --variant=extract --architectures=arm64 --include="libc6-dev $*" bookworm "$root.partial"
  # An absolute link would lead out to this machine's own libraries.
  find "$root.partial" -type l -lname '/*' -printf '%p %l\n' | while read -r link target; do
    ln -sfn "$root$target" "$link"
  done
  mv "$root.partial" "$root"
fi
# The programs need the compiler's C++ run time, which is newer than Debian's.
cp --remove-destination "$("$compiler" -print-file-name=libstdc++.so.6)" "$libraries"

export QEMU_LD_PREFIX=$root PKG_CONFIG_SYSROOT_DIR=$root PKG_CONFIG_LIBDIR=$libraries/pkgconfig:$root/usr/share/pkgconfig
# This compiler does not know the folders in which Debian keeps an architecture's files.
debian_folders="-B$libraries -idirafter $root/usr/include/aarch64-linux-gnu"
export LDFLAGS="-Wl,-rpath-link,$libraries:$root/lib/aarch64-linux-gnu"
cmake -S "$source" -B "$folder/build" -G Ninja --log-level=WARNING -DCMAKE_SYSTEM_NAME=Linux \
  -DCMAKE_SYSTEM_PROCESSOR=aarch64 -DCMAKE_CXX_COMPILER="$compiler" -DCMAKE_SYSROOT="$root" \
  -DCMAKE_CROSSCOMPILING_EMULATOR=qemu-aarch64 -DCMAKE_LIBRARY_ARCHITECTURE=aarch64-linux-gnu \
  -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_FLAGS="-O1 -Wno-psabi $debian_folders" \
  -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON \
  -DWORDLAWS_CUDA=OFF -DWORDLAWS_TESTED_PROGRAMS="$folder/bin"
cmake --build "$folder/build" --target wordlaws_tests

# The tests start the programs from a shell, so each gets a script that starts it in qemu.
mkdir -p "$folder/bin"
for program in "$folder"/build/bin/*; do
  printf '#!/bin/bash\nexec qemu-aarch64 %q "$@"\n' "$program" >"$folder/bin/${program##*/}"
  chmod +x "$folder/bin/${program##*/}"
done
qemu-aarch64 "$folder/build/tests/wordlaws_tests" --filenames-as-tags '[simd],[#words_test],[#formats_test],[#markup_test]'
