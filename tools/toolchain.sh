# Sourced. Finds the pinned programs and libraries, and installs each set on first use.

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)
cache=${RANDOMTICK_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/randomtick}

# Prints where tools/environments/NAME.yml is installed, or would be.
prefix_of() { echo "$cache/$1-$(sha256sum <"$root/tools/environments/$1.yml" | cut -c1-12)"; }

can_install() { [[ -e $(prefix_of "$1")/.complete ]] || command -v micromamba >/dev/null; }

# Prints the same, after installing it if need be.
installed() {
  local prefix file=$root/tools/environments/$1.yml
  prefix=$(prefix_of "$1")
  if ! can_install "$1"; then
    echo "micromamba is not on PATH. Install it and run this again; see README.md." >&2
    return 127
  fi
  if [[ ! -e $prefix/.complete ]]; then
    mkdir -p "$cache"
    (
      flock 9
      [[ -e $prefix/.complete ]] && exit
      echo "Installing $1 in $prefix (once)"
      rm -rf "$prefix"
      options=(--yes --quiet --override-channels --channel conda-forge --prefix "$prefix")
      options+=($(sed -n 's/^# platform: /--platform=/p' "$file"))
      micromamba create "${options[@]}" --file "$file" || exit
      for package in $(sed -n 's/.*# without dependencies: //p' "$file"); do
        micromamba install "${options[@]}" --no-deps "$package" || exit
      done
      touch "$prefix/.complete"
    ) >&2 9>"$cache/$1.lock" || return
  fi
  echo "$prefix"
}

require_gcc() {
  local compiler version
  for compiler in g++ gcc; do
    version=$($compiler -dumpversion 2>/dev/null) || version=0
    ((${version%%.*} >= 16)) && continue
    echo "randomtick needs GCC 16 or later, but the $compiler on PATH is $( ((${version%%.*})) && echo "$version" || echo missing)." >&2
    exit 1
  done
}

# Sets `clang_prefix`, and `clang` to a clang 22 that uses the system's C library and GCC's C++ one.
use_clang() {
  require_gcc
  clang_prefix=$(installed clang)
  clang_flags=(--no-default-config --sysroot=/ --target=x86_64-linux-gnu
    "--gcc-install-dir=$(dirname "$(readlink -f "$(g++ -print-libgcc-file-name)")")")
  clang=$clang_prefix/bin/clang-with-gcc
  local script
  script=$(printf '#!/bin/sh\nexec %q %s "$@"' "$clang_prefix/bin/clang" "${clang_flags[*]@Q}")
  [[ -x $clang && $(<"$clang") == "$script" ]] || { echo "$script" >"$clang" && chmod +x "$clang"; }
}
