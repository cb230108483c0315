#pragma once

#include <version>

// Apple's libc++ doesn't check this itself. A program with a libc++ of its own defines _LIBCPP_DISABLE_AVAILABILITY.
#if defined(_LIBCPP_VERSION) && !defined(_LIBCPP_DISABLE_AVAILABILITY)
#if defined(__ENVIRONMENT_MAC_OS_X_VERSION_MIN_REQUIRED__) && __ENVIRONMENT_MAC_OS_X_VERSION_MIN_REQUIRED__ < 140000
#error "Cairn uses std::pmr, which needs macOS 14.0, or the program won't start. Set MACOSX_DEPLOYMENT_TARGET=14.0."
#endif
#if defined(__ENVIRONMENT_IPHONE_OS_VERSION_MIN_REQUIRED__) && __ENVIRONMENT_IPHONE_OS_VERSION_MIN_REQUIRED__ < 170000
#error "Cairn uses std::pmr, which needs iOS 17.0, or the program won't start. Set IPHONEOS_DEPLOYMENT_TARGET=17.0."
#endif
#endif

// Cairn's CMake, Meson and pkg-config files give MSVC these options.
#if defined(_MSC_VER) && !defined(__clang__)
#if !defined(_MSVC_TRADITIONAL) || _MSVC_TRADITIONAL
#error "Cairn's macros need the standard preprocessor. Compile with /Zc:preprocessor /utf-8 /bigobj."
#endif
#if defined(_MSVC_EXECUTION_CHARACTER_SET) && _MSVC_EXECUTION_CHARACTER_SET != 65001
#error "Cairn takes all text as UTF-8, string literals too. Compile with /Zc:preprocessor /utf-8 /bigobj."
#endif
#endif

// CAIRN_API marks what the library exports. The build defines CAIRN_SHARED for a shared library and its users.
#if defined(_WIN32) && defined(CAIRN_SHARED) && defined(CAIRN_BUILDING)
#define CAIRN_API __declspec(dllexport)
#elif defined(_WIN32) && defined(CAIRN_SHARED)
#define CAIRN_API __declspec(dllimport)
#elif defined(_WIN32)
#define CAIRN_API
#else
#define CAIRN_API __attribute__((visibility("default")))
#endif

// CAIRN_LOCAL gives each program and each shared library its own copy of a variable, as Windows does by itself.
#if defined(_WIN32)
#define CAIRN_LOCAL
#else
#define CAIRN_LOCAL __attribute__((visibility("hidden")))
#endif

// CAIRN_LIFETIMEBOUND marks an argument that the result points into, so that compilers warn where it is a temporary.
#if __has_cpp_attribute(clang::lifetimebound)
#define CAIRN_LIFETIMEBOUND [[clang::lifetimebound]]
#elif __has_cpp_attribute(msvc::lifetimebound)
#define CAIRN_LIFETIMEBOUND [[msvc::lifetimebound]]
#else
#define CAIRN_LIFETIMEBOUND
#endif

// CAIRN_PREFETCH asks for memory that will be read soon. The address need not be valid.
#if defined(__GNUC__)
#define CAIRN_PREFETCH(address) __builtin_prefetch(address)
#else
#define CAIRN_PREFETCH(address) static_cast<void>(address)
#endif

// Forced inlining turns a record's id and type into constants in the caller's code.
#if defined(_MSC_VER)
#define CAIRN_INLINE __forceinline
#define CAIRN_INLINE_LAMBDA
#define CAIRN_NOINLINE __declspec(noinline)
#elif defined(__OPTIMIZE__)
#define CAIRN_INLINE inline __attribute__((always_inline))
#define CAIRN_INLINE_LAMBDA __attribute__((always_inline))
#define CAIRN_NOINLINE __attribute__((noinline))
#else
#define CAIRN_INLINE inline
#define CAIRN_INLINE_LAMBDA
#define CAIRN_NOINLINE
#endif
