# shellcheck shell=bash
# The toolchains of other machines, for scripts/package and scripts/portability. They are kept in build-toolchains/, or
# in the folder that TILINGCALC_TOOLCHAINS names.

toolchains=${TILINGCALC_TOOLCHAINS:-${root:?}/build-toolchains}
old_tools=$toolchains/gcc10
old_target=$(uname -m)-conda-linux-gnu
arm_root=$toolchains/aarch64

# conda_environment FOLDER PACKAGE...: installs the packages from conda-forge, and adds Debian's libcsv and inih.
conda_environment() {
  local folder=$1 conda file
  shift
  [[ $(cat "$folder/wanted" 2>/dev/null) != "$*" ]] || return 0
  conda=$(command -v micromamba || command -v mamba || command -v conda) || {
    echo "This needs micromamba, mamba or conda, to install a compiler from conda-forge." >&2
    return 1
  }
  rm -rf "$folder"
  "$conda" create --yes --quiet --prefix "$folder" --override-channels -c conda-forge "$@" >&2
  need_packages libcsv-dev libinih-dev
  for file in /usr/include/{csv,ini}.h; do cp "$file" "$folder/include"; done
  for file in /usr/lib/"$(uname -m)"-linux-gnu/lib{csv,inih}.a; do cp "$file" "$folder/lib"; done
  echo "$*" >"$folder/wanted"
}

# The .tar.gz has other projects' code within it, so it must carry their licences. Those of Debian refer to shared texts.
gather_licences() {
  local package folder=$old_tools/licences
  [[ ! -e $folder ]] || return 0
  need_packages jq
  rm -rf "$folder.part"
  mkdir "$folder.part"
  for package in cli11 nlohmann_json fmt spdlog yaml-cpp-static; do
    cp -r "$(jq -r .extracted_package_dir "$old_tools/conda-meta/$package"-[0-9]*.json)/info/licenses" "$folder.part/$package"
  done
  for package in libcsv libinih; do cp "/usr/share/doc/$package-dev/copyright" "$folder.part/$package"; done
  cp /usr/share/common-licenses/{LGPL-2.1,GPL-3} "$old_tools"/share/licenses/libstdc++/RUNTIME.LIBRARY.EXCEPTION "$folder.part"
  mv "$folder.part" "$folder"
}

# build_with_old_tools [CMAKE_OPTION...] -- TARGET...: makes a standalone build in build-gcc10/, with the oldest
# compiler, CMake and glibc that we support.
build_with_old_tools() {
  local platform
  platform=linux-$(uname -m | sed s/x86_64/64/)
  conda_environment "$old_tools" "gxx_impl_$platform=10.3" "sysroot_$platform=2.28" cmake=3.20 cli11=2.3 \
    nlohmann_json=3.11 fmt=9.1 spdlog=1.11 yaml-cpp-static=0.7 catch2=2.13
  gather_licences
  # This compiler would make each program look for libraries in its own folder, also on a user's machine.
  sed -i -E 's/-rpath [^ }]+//' "$old_tools/lib/gcc/$old_target"/*/specs
  PATH=$old_tools/bin:$PATH build_for_development build-gcc10 -DCMAKE_CXX_COMPILER="$old_tools/bin/$old_target-g++" \
    -DCMAKE_PREFIX_PATH="$old_tools" -DTILINGCALC_STANDALONE=ON -DTILINGCALC_LICENCES="$old_tools/licences" "$@"
}

# Unpacks Debian's arm64 libraries into arm_root. This apt has a state of its own, so the system's stays as it is.
fetch_arm_libraries() {
  need_packages g++-aarch64-linux-gnu qemu-user
  [[ ! -e $arm_root/tools ]] || return 0
  local state=$arm_root/apt package tool
  mkdir -p "$state"/{lists,archives}/partial
  touch "$state/status"
  local apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Dir::State="$state"
    -o Dir::State::status="$state/status" -o Dir::Cache="$state")
  "${apt[@]}" update >&2
  "${apt[@]}" install --download-only --yes --no-install-recommends "${library_packages[@]:?}" >&2
  for package in "$state"/archives/*.deb; do dpkg-deb --extract "$package" "$arm_root"; done
  # With these first on PATH, the tests find what they would on an aarch64 machine.
  mkdir "$arm_root/tools"
  for tool in g++ nm addr2line; do ln -s "$(command -v "aarch64-linux-gnu-$tool")" "$arm_root/tools/$tool"; done
  ln -s g++ "$arm_root/tools/c++"
}

# as_on_arm COMMAND...: runs the command where aarch64 programs start under qemu, and c++ compiles for aarch64. Unless
# the system starts them so already, this takes a private binfmt_misc, which needs Linux 6.7.
as_on_arm() {
  local settings=(PATH="$arm_root/tools:$PATH" CMAKE_PREFIX_PATH="$arm_root/usr" QEMU_LD_PREFIX="$arm_root")
  if [[ -e /proc/sys/fs/binfmt_misc/qemu-aarch64 ]]; then
    env "${settings[@]}" "$@"
    return
  fi
  # An ELF header with 0xb7 for its machine, of an executable or a position-independent one.
  local magic='\x7fELF\x02\x01\x01\x00\x00\x00\x00\x00\x00\x00\x00\x00\x02\x00\xb7\x00'
  local mask='\xff\xff\xff\xff\xff\xff\xff\x00\xff\xff\xff\xff\xff\xff\xff\xff\xfe\xff\xff\xff'
  mkdir -p "$arm_root/binfmt"
  # shellcheck disable=SC2016 # The inner shell expands these.
  unshare --user --map-root-user --mount bash -c \
    'mount -t binfmt_misc none "$1" && echo "$2" >"$1/register" && exec env "${@:3}"' - \
    "$arm_root/binfmt" ":aarch64:M::$magic:$mask:$(command -v qemu-aarch64):" "${settings[@]}" "$@"
}
