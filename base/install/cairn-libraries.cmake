# How Cairn's own CMake project and its installed package find the libraries that it links.
cmake_policy(VERSION 3.18...3.25)

# MSVC's options for every file that includes Cairn, or else MinGW's. Meson's build has the same.
set(CAIRN_COMPILE_OPTIONS
  "$<$<COMPILE_LANG_AND_ID:CXX,MSVC>:-Zc:preprocessor>"
  "$<$<AND:$<COMPILE_LANGUAGE:CXX>,$<BOOL:${MSVC}>>:-utf-8>"
  "$<$<AND:$<COMPILE_LANGUAGE:CXX>,$<BOOL:${MSVC}>>:-bigobj>"
  "$<$<AND:$<COMPILE_LANG_AND_ID:CXX,GNU>,$<PLATFORM_ID:Windows>>:-Wa,-mbig-obj>")

# Sets `result` to the libraries that pkg-config says a static `file` of `module` needs, if it says any.
function(cairn_static_links result file module)
  set(${result} "" PARENT_SCOPE)
  if(NOT file MATCHES "\\.a$" OR file MATCHES "\\.dll\\.a$")
    return()
  endif()
  find_package(PkgConfig QUIET)
  if(PKG_CONFIG_FOUND)
    pkg_check_modules(cairn_${module} QUIET ${module})
    # Apple's `-framework NAME` must stay one item.
    string(REPLACE "-framework;" "-framework " links "${cairn_${module}_STATIC_LDFLAGS}")
    set(${result} "${links}" PARENT_SCOPE)
  endif()
endfunction()

# Sets `result` to all that a program links for utf8proc, deflate or zip. It is empty if that can't be found.
function(cairn_find_library result name)
  set(${result} "" PARENT_SCOPE)
  find_library(CAIRN_${name}_LIBRARY NAMES ${name} ${name}_static ${name}static)
  set(file "${CAIRN_${name}_LIBRARY}")
  if(NOT file)
    return()
  endif()
  # Before 1.10, libzip's package doesn't find what a static one needs. Debian's, of a shared one, fails without its tools.
  if(name STREQUAL "zip" AND file MATCHES "\\.(a|lib)$")
    get_filename_component(folder "${file}" DIRECTORY)
    find_package(libzip 1.10 CONFIG QUIET NO_DEFAULT_PATH PATHS "${folder}/cmake" "${folder}/.." "${folder}/../..")
    if(TARGET libzip::zip)
      set(${result} libzip::zip PARENT_SCOPE)
      return()
    endif()
  endif()
  cairn_static_links(links "${file}" lib${name})
  set(${result} "${file}" ${links} PARENT_SCOPE)
endfunction()
