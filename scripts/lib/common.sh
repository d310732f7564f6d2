# shellcheck shell=bash
# What the scripts share: where the checkout is, installing packages, building, and running the tests.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
parallel=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
library_packages=(libcli11-dev nlohmann-json3-dev libyaml-cpp-dev libspdlog-dev libfmt-dev libcsv-dev libinih-dev)
build_packages=(g++ cmake ninja-build pkg-config "${library_packages[@]}")
# shellcheck disable=SC2034 # For the scripts that include this.
lint_packages=(git jq clang-format clang-tidy shellcheck libgtest-dev)

# Whether this user can run apt-get, directly or through sudo. A password is asked for only on a terminal.
can_install() {
  command -v apt-get >/dev/null || return
  ((EUID == 0)) || sudo -n true 2>/dev/null || { [[ -t 2 ]] && id -Gn | grep -qwE 'sudo|admin|wheel' && sudo -v; }
}

# need_packages PACKAGE...: installs those of the Debian packages that are missing. Where that cannot be done, the
# script goes on, since the same software may have come from elsewhere.
need_packages() {
  command -v dpkg-query >/dev/null || return 0
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  if can_install; then
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq >&2 </dev/null || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
      "${missing[@]}" >&2 </dev/null && return
  fi
  echo "Could not install ${missing[*]}. Going on with what is here." >&2
}

say_what_to_install() {
  cat >&2 <<EOF

tilingcalc needs g++ 10, CMake 3.20 and a few libraries. Catch2 and jq are for the tests. Install them in one of these ways:
  sudo apt-get install ${build_packages[*]} catch2 jq
  sudo dnf install gcc-c++ cmake ninja-build cli11-devel json-devel yaml-cpp-devel spdlog-devel fmt-devel libcsv-devel inih-devel catch2-devel jq
  conda create -n tilingcalc -c conda-forge cxx-compiler cmake ninja cli11 nlohmann_json yaml-cpp spdlog fmt catch2 jq && conda activate tilingcalc
The last needs no root, but lacks libcsv and inih. "Installing" in docs/library.md says how to add those two.
EOF
}

# try_configuring FOLDER [CMAKE_OPTION...]: a first attempt that fails leaves no compiler or generator on record.
try_configuring() {
  local folder=$root/$1 generator=()
  shift
  if [[ -e $folder/CMakeCache.txt ]]; then
    cmake -S "$root" -B "$folder" --log-level=WARNING "$@"
    return
  fi
  ! command -v ninja >/dev/null || generator=(-G Ninja)
  cmake -S "$root" -B "$folder" "${generator[@]}" --log-level=WARNING "$@" && return
  rm -rf "$folder/CMakeCache.txt" "$folder/CMakeFiles"
  return 1
}

# configure FOLDER [CMAKE_OPTION...]: uses the packages that are there, and installs others only if those will not do.
configure() {
  try_configuring "$@" &>/dev/null && return
  need_packages "${build_packages[@]}"
  [[ $* != *TILINGCALC_TESTS=ON* ]] || need_packages catch2
  try_configuring "$@" >&2 && return
  say_what_to_install
  return 1
}

# build FOLDER [TARGET...]: callers take turns, so that two builds never write the same folder at once.
build() {
  local folder=$root/$1
  shift
  flock "$folder" cmake --build "$folder" --parallel "$parallel" --target "${@:-all}" >&2 </dev/null
}

# build_for_development FOLDER [CMAKE_OPTION...] -- [TARGET...]: builds with the tests and tools, and allows no warning.
build_for_development() {
  local folder=$1 options=()
  shift
  while [[ $1 != -- ]]; do
    options+=("$1")
    shift
  done
  shift
  need_packages jq
  configure "$folder" -DTILINGCALC_TESTS=ON -DTILINGCALC_WERROR=ON "${options[@]}"
  build "$folder" "$@"
}

# build_sanitized FOLDER OPTIMISATION SANITIZERS TARGET...
build_sanitized() {
  need_packages clang libclang-rt-dev
  build_for_development "$1" -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_CXX_FLAGS="$2" -DTILINGCALC_WERROR=OFF \
    -DTILINGCALC_SANITIZE="$3" -- "${@:4}"
}

# run_tests FOLDER [TEST_FOLDER...] [CTEST_OPTION...]: runs the built tests of those folders of tests/, or of all.
run_tests() {
  local folder=$root/$1 names=
  shift
  while (($#)) && [[ $1 != -* ]]; do
    names+=${names:+|}$1
    shift
  done
  ctest --test-dir "$folder" --output-on-failure --parallel "$parallel" ${names:+-R "^($names)\$"} "$@"
}
