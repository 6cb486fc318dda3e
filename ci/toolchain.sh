# shellcheck shell=bash
# Sourced by the launcher and the CI scripts: picks a toolchain and builds.
#
#   HLOFUZZ_XLA=off     build without XLA, on the system's packages
#   HLOFUZZ_BUILD_DIR   the build folder (default: build in the checkout)
#   HLOFUZZ_CACHE_DIR   where environments and compiler caches are shared

source_dir=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
build_dir=${HLOFUZZ_BUILD_DIR:-$source_dir/build}
cache_dir=${HLOFUZZ_CACHE_DIR:-${XDG_CACHE_HOME:-$HOME/.cache}/hlofuzz}
# The conda environment in use; empty on the system's packages.
env_dir=
cmake_options=()

debian_packages=(g++ cmake ninja-build ccache libabsl-dev libprotobuf-dev
  protobuf-compiler librapidcheck-dev libcli11-dev nlohmann-json3-dev
  libbenchmark-dev libboost-dev libboost-iostreams-dev libgtest-dev libgmock-dev)

say() { printf 'hlofuzz: %s\n' "$*" >&2; }

# Status 3 is a fault of the harness, so that no caller takes it for a finding.
die() {
  say "$*"
  exit 3
}

find_conda_tool() {
  local tool
  for tool in micromamba mamba conda; do
    command -v "$tool" && return
  done
  # A shell set up for one of these has a function that scripts can't see.
  for tool in "${MAMBA_EXE:-}" "${CONDA_EXE:-}"; do
    [[ -x $tool ]] && echo "$tool" && return
  done
  return 1
}

can_run_xla() {
  [[ $(uname -sm) == 'Linux x86_64' ]] && grep -qw avx2 /proc/cpuinfo
}

# The folder for the environment that a file describes.
prefix_of() { echo "$cache_dir/env-$(sha256sum <"$1" | cut -c1-12)"; }

# The marker is written last, so an interrupted download is started over.
create_environment() (
  local tool=$1 file=$2 size=$3 prefix
  prefix=$(prefix_of "$file")
  mkdir -p "$cache_dir" || exit
  exec 9>"$prefix.lock"
  flock 9
  [[ -e $prefix/.complete ]] && exit
  say "creating the pinned environment in $prefix (once; $size)"
  rm -rf "$prefix"
  local create=(env create)
  [[ ${tool##*/} == micromamba ]] && create=(create)
  CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true "$tool" "${create[@]}" \
    --prefix "$prefix" --file "$file" >&2 </dev/null &&
    touch "$prefix/.complete"
)

install_debian_packages() {
  # Elsewhere, CMake names what is missing.
  command -v dpkg-query >/dev/null || return 0
  local package missing=()
  for package in "${debian_packages[@]}"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>&1) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || die "packages are missing; run: sudo apt-get install ${missing[*]}"
  say "installing ${missing[*]}"
  { apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y \
    --no-install-recommends "${missing[@]}"; } >&2 </dev/null ||
    die "could not install ${missing[*]}"
}

select_toolchain() {
  local prefix tool
  prefix=$(prefix_of "$source_dir/environment.yml")
  if [[ ${HLOFUZZ_XLA:-on} == off ]]; then
    :
  elif ! can_run_xla; then
    say "building without XLA: its package needs Linux on x86-64-v3"
  elif [[ -e $prefix/.complete ]]; then
    env_dir=$prefix
  elif tool=$(find_conda_tool); then
    create_environment "$tool" "$source_dir/environment.yml" '3.3 GB' ||
      die "could not create $prefix"
    env_dir=$prefix
  else
    say "building without XLA. To get it, install micromamba, mamba or conda" \
      "(https://mamba.readthedocs.io) and run this command again"
  fi
  if [[ -n $env_dir ]]; then
    export PATH=$env_dir/bin:$PATH
  else
    install_debian_packages
  fi
  # Relative paths let checkouts share compiled objects.
  export CCACHE_DIR=${CCACHE_DIR:-$cache_dir/ccache} CCACHE_BASEDIR=$source_dir
}

# Prints a folder that holds Graphviz's dot. Only reports need it, so it is not
# in environment.yml.
provide_graphviz() {
  local file=$source_dir/ci/graphviz-environment.yml tool
  if command -v dot >/dev/null; then
    dirname "$(command -v dot)"
  elif tool=$(find_conda_tool); then
    create_environment "$tool" "$file" '0.5 GB' && echo "$(prefix_of "$file")/bin"
  else
    debian_packages=(graphviz)
    install_debian_packages && echo /usr/bin
  fi
}

configure() {
  local stamp=$build_dir/toolchain wanted="$source_dir ${env_dir:-system}"
  [[ -e $stamp && -e $build_dir/build.ninja && $(<"$stamp") == "$wanted" ]] && return
  say "configuring $build_dir"
  local options=(-DHLOFUZZ_WITH_XLA=OFF)
  [[ -n $env_dir ]] && options=(-DHLOFUZZ_WITH_XLA=ON "-DCMAKE_PREFIX_PATH=$env_dir"
    "-DCMAKE_CXX_COMPILER=$env_dir/bin/clang++" -DCMAKE_LINKER_TYPE=LLD)
  cmake --fresh --log-level=WARNING -G Ninja -S "$source_dir" -B "$build_dir" \
    -DHLOFUZZ_WERROR=ON "${options[@]}" "${cmake_options[@]}" >&2 &&
    echo "$wanted" >"$stamp"
}

# Builds the given targets, silently if they are up to date.
build() (
  mkdir -p "$build_dir" || exit
  exec 9>"$build_dir/lock"
  flock 9
  configure || exit
  [[ $(ninja -C "$build_dir" -n "$@" 2>&1) == *'no work to do'* ]] && exit
  say "building"
  ninja -C "$build_dir" -j "$(nproc)" "$@" >&2
)
