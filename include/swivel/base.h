/** @file
 *  The version, and the linkage macros that every other header uses. */
#ifndef SWIVEL_BASE_H
#define SWIVEL_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SWV_VERSION_MAJOR 0 /**< The first number of the headers' version. */
#define SWV_VERSION_MINOR 2 /**< The second number of the headers' version. */
#define SWV_VERSION_PATCH 0 /**< The third number of the headers' version. */
/** The version of the headers. swv_version gives that of the library. */
#define SWV_VERSION_STRING "0.2.0"

#if defined(_WIN32) || defined(__CYGWIN__)
#define SWV_EXPORT __declspec(dllexport)
#elif defined(__GNUC__)
#define SWV_EXPORT __attribute__((visibility("default")))
#else
#define SWV_EXPORT
#endif

/* Only the build of a shared library marks its functions; callers need no annotation. */
#ifdef SWV_BUILDING_SHARED_CORE
#define SWV_API SWV_EXPORT
#else
#define SWV_API
#endif
#ifdef SWV_BUILDING_SHARED_IO
#define SWV_IO_API SWV_EXPORT
#else
#define SWV_IO_API
#endif

/* Inline for callers, and also exported under the same name for bindings. */
#if defined(__cplusplus) && defined(__MINGW32__) /* Its linker rejects C++'s second copy. */
#define SWV_INLINE extern inline __attribute__((gnu_inline))
#elif !defined(SWV_INLINE)
#define SWV_INLINE inline
#endif

#ifdef __cplusplus
#define SWV_BEGIN_DECLS extern "C" {
#define SWV_END_DECLS }
#else
#define SWV_BEGIN_DECLS
#define SWV_END_DECLS
#endif

SWV_BEGIN_DECLS

/** The version of the linked library, as "major.minor.patch". */
SWV_API const char *swv_version(void);

/** The instruction set in use: "baseline" (128 bits, nothing fused), or with fused multiply-add
 *  "avx2" and "avx512" on x86-64, which give the same bits, and "neon" on ARM64.
 *  The best one that the CPU has is chosen at first use, safely from any thread. The environment
 *  variable SWIVEL_SIMD names a lower one to use instead; any other value is ignored. */
SWV_API const char *swv_simd_target(void);

SWV_END_DECLS

#endif
