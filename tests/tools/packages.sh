# What ./dev needs from the system, by Debian's package names.

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# need PACKAGE...: on Debian and Ubuntu, installs those that are missing. Elsewhere, names them.
need() {
    if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
        echo "This needs your system's equivalents of: $*" >&2
        return
    fi
    local package missing=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
    done
    [ ${#missing[@]} != 0 ] || return 0
    echo "Installing the missing packages: ${missing[*]}" >&2
    mkdir -p build
    (
        flock 9 # Two installs can't overlap.
        as_root apt-get update -qq
        as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
    ) 9>build/packages.lock
}

need_to_build() {
    need g++ ccache meson ninja-build pkg-config python3 zlib1g-dev libxml2-dev libutf8proc-dev libboost-dev \
        libxxhash-dev libdeflate-dev libzip-dev rapidjson-dev libcli11-dev doctest-dev
}

# The system's Python, which has the packages below, whichever one comes first in PATH.
PYTHON=$(PATH=/usr/bin:$PATH command -v python3 || echo /usr/bin/python3)

need_for_python() {
    need python3-dev pybind11-dev python3-numpy
}

need_to_test() {
    need_to_build
    need_for_python
    need libxml2-utils gzip git jq locales libglm-dev libsodium-dev libzstd-dev python3-jsonschema libx11-dev \
        libcereal-dev liblua5.4-dev
    # A locale with a decimal comma, made here so that the system's own stay as they are.
    if command -v localedef >/dev/null; then
        export LOCPATH=$PWD/build/locales:/usr/lib/locale
        mkdir -p build/locales
        [ -d build/locales/de_DE.UTF-8 ] || localedef -i de_DE -f UTF-8 build/locales/de_DE.UTF-8
    fi
}

need_to_bench() {
    need_to_build
    need_for_python
    need libbenchmark-dev libcereal-dev libprotobuf-dev protobuf-compiler libmsgpack-cxx-dev libboost-serialization-dev libphysfs-dev \
        libzstd-dev liblz4-dev libpugixml-dev libsimdjson-dev
}

need_to_sanitize() {
    need_to_build
    need clang-19 libclang-rt-19-dev
}

need_to_lint() {
    need_to_bench
    # Before 22, clang-tidy also searches the system's headers, and takes twice as long.
    need clang-format-19 clang-tidy-22 flake8 mypy libglm-dev libsodium-dev libzstd-dev g++-mingw-w64-x86-64-posix
}
