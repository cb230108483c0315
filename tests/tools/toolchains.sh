# Sets up other machines' compilers and libraries under build/toolchains, on Debian 12 for x86-64.
TOOLS=$PWD/build/toolchains

# private_apt ARCHITECTURE ARGUMENT...: apt with a state of its own, so that the system's stays as it is.
# With SUITES set, it has only the sources of those releases of Debian.
private_apt() {
    local state=$TOOLS/apt-$1${SUITES:+-later}
    local apt=(apt-get -qq -o "APT::Architecture=$1" -o "APT::Architectures=$1" -o "Dir::State=$state"
        -o "Dir::State::status=$state/status" -o "Dir::Cache=$state/cache" -o "Dir::Etc::SourceList=$state/sources.list"
        -o "Dir::Etc::SourceParts=$state/sources" -o APT::Sandbox::User="$(id -un)")
    if [ ! -f "$state/ready" ]; then
        mkdir -p "$state"/{lists/partial,cache/archives/partial,sources}
        touch "$state/status"
        { cat /etc/apt/sources.list /etc/apt/sources.list.d/*.list 2>/dev/null || true; } |
            sed -n 's/^deb \(.*debian.*\)/deb \1\ndeb-src \1/p' >"$state/sources.list"
        { cat /etc/apt/sources.list.d/debian*.sources 2>/dev/null || true; } |
            sed 's/^Types: deb$/Types: deb deb-src/' >"$state/sources/debian.sources"
        if [ -n "${SUITES:-}" ]; then
            sed -i -e '/^$/Q' -e 's/^Types: .*/Types: deb-src/' -e "s/^Suites: .*/Suites: $SUITES/" "$state/sources/debian.sources"
        fi
        "${apt[@]}" update
        touch "$state/ready"
    fi
    "${apt[@]}" "${@:2}"
}

# unpack ARCHITECTURE FOLDER PACKAGE...
unpack() {
    mkdir -p "$2/packages"
    (cd "$2/packages" && private_apt "$1" download "${@:3}")
    for package in "$2"/packages/*.deb; do dpkg -x "$package" "$2"; done
}

# The header-only libraries, without the rest of /usr/include, which is for this machine.
link_headers() {
    mkdir -p "$1/include" "$1/pkgconfig"
    ln -sfn /usr/include/{boost,doctest,CLI,rapidjson,xxhash.h} "$1/include/"
    pc_file "$1" CLI11 "" ""
}

# pc_file ROOT NAME CFLAGS LIBS
pc_file() {
    printf 'Name: %s\nDescription: %s\nVersion: 1.0\nCflags: %s\nLibs: %s\n' "$2" "$2" "$3" "$4" >"$1/pkgconfig/$2.pc"
}

# cross_file ROOT TRIPLET COMPILER_SUFFIX SYSTEM CPU ENDIAN LINK_ARGUMENT
cross_file() {
    chmod +x "$1/run"
    cat >"$1/cross.ini" <<END
[binaries]
c = ['ccache', '$2-gcc$3']
cpp = ['ccache', '$2-g++$3']
ar = '$2-ar'
strip = '$2-strip'
pkgconfig = 'pkg-config'
exe_wrapper = '$1/run'
[properties]
wrapper = '$1/run'
pkg_config_libdir = '$1/pkgconfig'
[built-in options]
cpp_args = ['-isystem', '$1/include', '-Wno-psabi']
cpp_link_args = ['$7']
[host_machine]
system = '$4'
cpu_family = '$5'
cpu = '$5'
endian = '$6'
END
}

# set_up_qemu ARCHITECTURE TRIPLET CPU ENDIAN
set_up_qemu() {
    local root=$TOOLS/$1
    local libraries=$root/usr/lib/$2
    need qemu-user "g++-$2"
    [ ! -f "$root/cross.ini" ] || return 0
    unpack "$1" "$root" zlib1g zlib1g-dev libxml2 libxml2-dev libicu72 libicu-dev liblzma5 libdeflate0 libdeflate-dev \
        libutf8proc2 libutf8proc-dev
    cp -a "$root/lib/$2"/* "$libraries/"
    ln -sf libz.so.1 "$libraries/libz.so"
    link_headers "$root"
    pc_file "$root" zlib "-I$root/usr/include" "-L$libraries -lz"
    pc_file "$root" libutf8proc "-I$root/usr/include" "-L$libraries -lutf8proc"
    pc_file "$root" libdeflate "-I$root/usr/include" "-L$libraries -ldeflate"
    pc_file "$root" libxml-2.0 "-I$root/usr/include/libxml2" "-L$libraries -lxml2"
    printf '#!/bin/sh\nunset LOCPATH\nexec qemu-%s -L /usr/%s -E LD_LIBRARY_PATH=/usr/%s/lib:%s "$@"\n' "$3" "$2" "$2" "$libraries" >"$root/run"
    cross_file "$root" "$2" "" linux "$3" "$4" "-Wl,-rpath-link,$libraries"
}

# unpack_source ROOT PACKAGE[=VERSION|/SUITE]: Debian's source of it, in ROOT/PACKAGE.
unpack_source() {
    local folder=$1/${2%%[=/]*}
    mkdir -p "$folder"
    (cd "$1" && private_apt amd64 source --download-only --tar-only "$2")
    rm -f "$folder"_*.asc
    tar -xf "$folder"_*.orig.tar.* -C "$folder" --strip-components=1
}

# build_from_source ROOT PACKAGE OPTION...: a static library. The options are CMake's.
build_from_source() {
    local folder=$1/$2
    unpack_source "$1" "$2"
    cmake -S "$folder" -B "$folder/build" -G Ninja -DCMAKE_C_FLAGS="-O1 -w" -DBUILD_SHARED_LIBS=OFF \
        -DCMAKE_INSTALL_PREFIX="$1/usr" -Wno-dev "${@:3}" >/dev/null
    cmake --build "$folder/build" --target install >/dev/null
}

# build_zlib ROOT COMPILER ARCHIVER
build_zlib() {
    unpack_source "$1" "zlib=$(dpkg-query -W -f '${source:Version}' zlib1g-dev)"
    # Its own fdopen for classic Mac OS would break Apple's stdio.h.
    (cd "$1/zlib" && "$2" -O1 -w -DHAVE_UNISTD_H -Dfdopen=fdopen -c ./*.c && "$3" rc libz.a ./*.o)
    pc_file "$1" zlib "-I$1/zlib" "$1/zlib/libz.a"
}

# build_utf8proc ROOT COMPILER ARCHIVER
build_utf8proc() {
    unpack_source "$1" utf8proc
    (cd "$1/utf8proc" && "$2" -O1 -DUTF8PROC_STATIC -c utf8proc.c && "$3" rc libutf8proc.a utf8proc.o)
    pc_file "$1" libutf8proc "-I$1/utf8proc" "$1/utf8proc/libutf8proc.a"
}

SMALL_LIBXML2=(-DLIBXML2_WITH_{ICONV,ICU,LZMA,ZLIB,PYTHON,PROGRAMS,TESTS,HTTP,FTP,HTML,XPATH,XPTR,XINCLUDE,C14N,SCHEMAS,SCHEMATRON,DEBUG}=OFF)
SMALL_LIBZIP=(-DENABLE_{GNUTLS,MBEDTLS,OPENSSL,WINDOWS_CRYPTO,BZIP2,LZMA}=OFF -DBUILD_{TOOLS,REGRESS,EXAMPLES,DOC}=OFF)

set_up_windows() {
    local root=$TOOLS/windows triplet=x86_64-w64-mingw32
    need g++-mingw-w64-x86-64-posix libz-mingw-w64-dev wine wine64 cmake xz-utils
    # Without it, the randomly placed heap now and then covers an address that Wine needs, and a program silently fails.
    need wine64-preloader
    [ ! -f "$root/cross.ini" ] || return 0
    local toolchain=(-DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=$triplet-gcc-posix -DCMAKE_PREFIX_PATH=/usr/$triplet)
    build_from_source "$root" libxml2 "${toolchain[@]}" "${SMALL_LIBXML2[@]}"
    build_from_source "$root" libzip "${toolchain[@]}" "${SMALL_LIBZIP[@]}"
    link_headers "$root"
    build_utf8proc "$root" $triplet-gcc-posix $triplet-ar
    pc_file "$root" zlib "" -lz
    pc_file "$root" libzip "-I$root/usr/include -DZIP_STATIC" "$root/usr/lib/libzip.a -lz"
    pc_file "$root" libxml-2.0 "-I$root/usr/include/libxml2 -DLIBXML_STATIC" "$(echo "$root"/usr/lib/libxml2*.a) -lws2_32"
    cat >"$root/run" <<END
#!/bin/sh
export LANG=C.UTF-8 LC_ALL=C.UTF-8 WINEPREFIX="$root/wine" WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml="
export WINEPATH="$(dirname "$($triplet-g++-posix -print-libgcc-file-name)");/usr/$triplet/lib"
exec wine "\$@"
END
    cross_file "$root" $triplet -posix windows x86_64 little -Wl,--no-insert-timestamp
}

# Keeps Wine running between programs, each of which would otherwise take seconds to start.
start_wine() {
    export WINEPREFIX=$TOOLS/windows/wine
    mkdir -p "$WINEPREFIX"
    LC_ALL=C.UTF-8 wineserver --persistent=600 || true
    "$TOOLS/windows/run" wineboot >/dev/null 2>&1
    trap 'wineserver --kill' EXIT
}

# Unpacked, since installing it would remove any other version.
set_up_libcxx() {
    local root=$TOOLS/libcxx
    need clang-19 libfast-float-dev
    [ ! -f "$root/native.ini" ] || return 0
    unpack amd64 "$root" libc++-19-dev libc++1-19 libc++abi-19-dev libc++abi1-19 libunwind-19 libunwind-19-dev
    local llvm=$root/usr/lib/llvm-19
    cat >"$root/native.ini" <<END
[binaries]
cpp = ['ccache', 'clang++-19']
[built-in options]
cpp_args = ['-nostdinc++', '-isystem', '$llvm/include/c++/v1']
cpp_link_args = ['-stdlib=libc++', '-L$llvm/lib', '-Wl,-rpath,$llvm/lib']
END
}

# from_conda PREFIX VARIABLE PACKAGE...: fills the prefix, unless it is there. The variable can name another.
from_conda() {
    [ ! -d "$1/bin" ] && [ ! -d "$1/lib" ] || return 0
    if ! command -v micromamba >/dev/null; then
        echo "This needs micromamba, or $2 set to a prefix with: ${*:3}" >&2
        return 1
    fi
    micromamba create -qy -p "$1" -c conda-forge "${@:3}"
}

# zig_tool ROOT NAME ARGUMENT...: a program that stands for one of Zig's subcommands.
zig_tool() {
    cat >"$1/$2" <<END
#!/bin/sh
# Meson 1.0 doesn't know Zig's linker, which takes the arguments of Apple's.
case "\$*" in *-Wl,--version* | *-Wl,-v) echo "ld: unknown option: PROJECT:ld64-0" >&2 && exit 1 ;; esac
ZIG_GLOBAL_CACHE_DIR="$1/cache" ZIG_LOCAL_CACHE_DIR="$1/cache" exec "$ZIG/bin/zig" $2 ${*:3} "\$@"
END
    chmod +x "$1/$2"
}

set_up_zig() {
    ZIG=${CAIRN_ZIG:-$TOOLS/zig}
    need libfast-float-dev
    from_conda "$ZIG" CAIRN_ZIG zig=0.15.2
}

set_up_msvc_rules() {
    set_up_zig
    link_headers "$TOOLS/msvc-rules"
    ln -sfn /usr/include/{fast_float,glm,libxml2/libxml,unicode,libdeflate.h,utf8proc.h,z{lib,conf,ip,ipconf}.h} "$TOOLS/msvc-rules/include/"
    # Debian's libxml2 includes it, and MinGW has none.
    echo 'typedef void* iconv_t;' >"$TOOLS/msvc-rules/include/iconv.h"
}

# Zig has Apple's headers, and stubs of its libraries. Nothing here can run what it links.
set_up_macos() {
    local root=$TOOLS/macos
    need cmake xz-utils bzip2
    set_up_zig
    [ ! -f "$root/cross.ini" ] || return 0
    link_headers "$root"
    ln -sfn /usr/include/{fast_float,glm} "$root/include/"
    local target=(-target aarch64-macos.14.0 -g0 -fno-sanitize=undefined)
    zig_tool "$root" cc "${target[@]}"
    zig_tool "$root" c++ "${target[@]}"
    zig_tool "$root" ar
    zig_tool "$root" ranlib
    local toolchain=(-DCMAKE_SYSTEM_NAME=Darwin -DCMAKE_C_COMPILER="$root/cc" -DCMAKE_AR="$root/ar" -DCMAKE_RANLIB="$root/ranlib"
        -DCMAKE_INSTALL_NAME_TOOL=true -DZLIB_INCLUDE_DIR="$root/zlib" -DZLIB_LIBRARY="$root/zlib/libz.a")
    build_zlib "$root" "$root/cc" "$root/ar"
    build_utf8proc "$root" "$root/cc" "$root/ar"
    build_from_source "$root" libxml2 "${toolchain[@]}" "${SMALL_LIBXML2[@]}"
    build_from_source "$root" libzip "${toolchain[@]}" "${SMALL_LIBZIP[@]}" -DENABLE_COMMONCRYPTO=OFF
    pc_file "$root" libxml-2.0 "-I$root/usr/include/libxml2" "$root/usr/lib/libxml2.a"
    pc_file "$root" libzip "-I$root/usr/include" "$root/usr/lib/libzip.a $root/zlib/libz.a"
    cat >"$root/cross.ini" <<END
[binaries]
cpp = '$root/c++'
ar = '$root/ar'
pkgconfig = 'pkg-config'
[properties]
pkg_config_libdir = '$root/pkgconfig'
[built-in options]
b_pch = false
# With these, libc++ refuses what macOS 14 lacks, as Apple's own does.
cpp_args = ['-isystem', '$root/include', '-U_LIBCPP_HAS_VENDOR_AVAILABILITY_ANNOTATIONS', '-D_LIBCPP_HAS_VENDOR_AVAILABILITY_ANNOTATIONS=1']
[host_machine]
system = 'darwin'
cpu_family = 'aarch64'
cpu = 'aarch64'
endian = 'little'
END
}

# Debian's Emscripten is too old for C++20. The tests use the real disk through Node, and have no threads.
set_up_wasm() {
    local root=$TOOLS/wasm
    local prefix=${CAIRN_EMSCRIPTEN:-$root/emscripten}
    need cmake xz-utils bzip2 libfast-float-dev
    from_conda "$prefix" CAIRN_EMSCRIPTEN emscripten=4.0.9 nodejs
    export PATH=$prefix/bin:$PATH
    [ ! -f "$root/cross.ini" ] || return 0
    local toolchain=(-DCMAKE_TOOLCHAIN_FILE="$(em-config EMSCRIPTEN_ROOT)/cmake/Modules/Platform/Emscripten.cmake")
    link_headers "$root"
    build_zlib "$root" emcc emar
    build_from_source "$root" libxml2 "${toolchain[@]}" "${SMALL_LIBXML2[@]}" -DLIBXML2_WITH_MODULES=OFF
    ln -sfn /usr/include/fast_float "$root/include/"
    build_utf8proc "$root" emcc emar
    pc_file "$root" libxml-2.0 "-I$root/usr/include/libxml2" "$root/usr/lib/libxml2.a"
    cat >"$root/cross.ini" <<END
[binaries]
cpp = 'em++'
ar = 'emar'
pkgconfig = 'pkg-config'
exe_wrapper = 'node'
[properties]
pkg_config_libdir = '$root/pkgconfig'
[built-in options]
cpp_args = ['-isystem', '$root/include', '-fwasm-exceptions']
cpp_link_args = ['-fwasm-exceptions', '-sNODERAWFS', '-sALLOW_MEMORY_GROWTH', '-sSTACK_SIZE=1MB', '-sEXIT_RUNTIME']
[host_machine]
system = 'emscripten'
cpu_family = 'wasm32'
cpu = 'wasm32'
endian = 'little'
END
}

# Debian 12 has only 2.9. Set CAIRN_LIBXML2 to the prefix of a newer one, or have micromamba fetch it and a newer libzip.
set_up_libxml2() {
    LIBXML2=${CAIRN_LIBXML2:-$TOOLS/libxml2}
    from_conda "$LIBXML2" CAIRN_LIBXML2 libxml2=2.15 libxml2-devel libzip=1.11 zlib
}

set_up_actionlint() {
    ACTIONLINT=${CAIRN_ACTIONLINT:-$TOOLS/actionlint}
    from_conda "$ACTIONLINT" CAIRN_ACTIONLINT actionlint
}

# Sources to stand for the wraps' downloads, each in a folder named as its wrap is. Debian 12's are too old.
set_up_wrap_sources() {
    export CAIRN_WRAP_SOURCES=${CAIRN_WRAP_SOURCES:-$TOOLS/wraps}
    [ ! -d "$CAIRN_WRAP_SOURCES/zlib" ] || return 0
    need xz-utils
    local source
    for source in {libzip,libdeflate,rapidjson,xxhash}/trixie {cli11,libxml2,utf8proc,zlib}/sid; do
        SUITES="trixie sid" unpack_source "$CAIRN_WRAP_SOURCES" "$source"
    done
}
