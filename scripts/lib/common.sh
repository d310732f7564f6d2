# shellcheck shell=bash
# Shared by the scripts: where the checkout is, installing packages, and building.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
build_packages=(g++ cmake ninja-build pkg-config libcli11-dev nlohmann-json3-dev libyaml-cpp-dev libspdlog-dev
  libfmt-dev libcsv-dev libinih-dev)

# Installs those of the named Debian packages that are missing. Elsewhere, CMake names what it cannot find.
need_packages() {
  command -v dpkg-query >/dev/null || return 0
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq >&2 </dev/null
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
    "${missing[@]}" >&2 </dev/null
}

# configure FOLDER [CMAKE_OPTION...]
configure() {
  local folder=$root/$1 generator=()
  shift
  need_packages "${build_packages[@]}"
  [[ -e $folder/CMakeCache.txt ]] || generator=(-G Ninja)
  cmake -S "$root" -B "$folder" "${generator[@]}" --log-level=WARNING "$@" >&2
}

# build FOLDER [TARGET...]: one build at a time, so that parallel callers do not trample on each other.
build() {
  local folder=$root/$1
  shift
  flock "$folder" cmake --build "$folder" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" \
    --target "${@:-all}" >&2 </dev/null
}

# build_for_development FOLDER [CMAKE_OPTION...] -- [TARGET...]: with the tests and tools, and no warning allowed.
build_for_development() {
  local folder=$1 options=()
  shift
  while [[ $1 != -- ]]; do
    options+=("$1")
    shift
  done
  shift
  need_packages catch2 jq
  configure "$folder" -DTILINGCALC_TESTS=ON -DTILINGCALC_WERROR=ON "${options[@]}"
  build "$folder" "$@"
}

# build_sanitized FOLDER OPTIMISATION SANITIZERS TARGET...
build_sanitized() {
  need_packages clang libclang-rt-dev
  build_for_development "$1" -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_CXX_FLAGS="$2" -DTILINGCALC_WERROR=OFF \
    -DTILINGCALC_SANITIZE="$3" -- "${@:4}"
}
