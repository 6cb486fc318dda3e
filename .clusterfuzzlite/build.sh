#!/usr/bin/env bash
# Builds native's fuzz targets into $OUT, to OSS-Fuzz's contract.
set -euo pipefail
: "${CXX:?}" "${CXXFLAGS?}" "${LIB_FUZZING_ENGINE:?}" "${OUT:?}"

# The image has a copy of this script in $SRC, and starts it in the checkout.
source_dir=$(cd "$(dirname "$0")/.." && pwd)
[[ -d $source_dir/fuzz/fleet ]] || source_dir=$PWD
build_dir=${WORK:-$source_dir/build}/fleet
mkdir -p "$OUT/lib"
OUT=$(cd "$OUT" && pwd)

# The system's abseil and protobuf are built on libstdc++, with no sanitizer,
# and inline code must match them.
cmake --fresh -G Ninja -S "$source_dir" -B "$build_dir" -DHLOFUZZ_TESTS=OFF \
  -DCMAKE_BUILD_TYPE=None "-DCMAKE_CXX_COMPILER=$CXX" \
  "-DCMAKE_CXX_FLAGS=${CXXFLAGS//-stdlib=libc++/} -DNDEBUG -DNDEBUG_SANITIZER" \
  "-DHLOFUZZ_FUZZING_ENGINE=$LIB_FUZZING_ENGINE"
cmake --build "$build_dir" --target fleet --parallel "$(nproc)"

for program in "$build_dir"/bin/native-*; do
  name=${program##*/}
  cp "$program" "$OUT/"
  cmake -E chdir "$source_dir/corpus/seeds/${name#native-}/native" \
    cmake -E tar cf "$OUT/${name}_seed_corpus.zip" --format=zip .
  printf '[libfuzzer]\nmax_len = 4096\n[asan]\ndetect_container_overflow = 0\n' \
    >"$OUT/$name.options"
done
for name in text-parse proto-load input-read reproducer-read; do
  "$build_dir/bin/print_dictionary" >"$OUT/native-$name.dict"
done

# The machines that run the targets have little more than the C library.
ldd "$build_dir"/bin/native-* |
  awk '$2 == "=>" && $1 !~ /^lib(c|m|dl|rt|pthread|resolv)\.so/ { print $3 }' |
  sort -u | xargs -d '\n' cp -Lt "$OUT/lib"
