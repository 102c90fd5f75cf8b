/* Functions that are built once for each SIMD target. A definition states the parameters once:
 *
 *     KERNEL(swv_crowd_pack, ARG(trs_block_r *, blocks), ARG(size_t, node_count)) { ... }
 *
 * That gives this target's build. The baseline's file also gets the function itself, as its header
 * declares it, which jumps to the build of the chosen target. batch.h adds BATCH. */
#ifndef SWIVEL_SIMD_KERNEL_H
#define SWIVEL_SIMD_KERNEL_H

#include "simd/real.h"
#include "simd/targets.h"

/* A parameter is (kind, type, name). */
#define ARG(type, name) (VALUE, type, name)
#define DECLARE_VALUE(type, name) type name
#define PASS_VALUE(type, name) name

/* Returns nothing. */
#define KERNEL(name, ...)                                                                          \
    DISPATCHER(void, , name, __VA_ARGS__)                                                          \
    void BUILD_OF(SWV_TARGET, name)(LIST(DECLARE, __VA_ARGS__))

#define KERNEL_RETURNING(result, name, ...)                                                        \
    DISPATCHER(result, return, name, __VA_ARGS__)                                                  \
    result BUILD_OF(SWV_TARGET, name)(LIST(DECLARE, __VA_ARGS__))

#define BUILD_OF(target, name) BUILD_NAMED(target, name)
#define BUILD_NAMED(target, name) SWV_P(swvi_##target##_##name)
#define DECLARE_BUILD(target, narrow, usable, name) __typeof__(SWV_P(name)) BUILD_OF(target, name);
#ifdef SWV_NARROW
#define BUILD_IN_USE(target, narrow, usable, name) BUILD_OF(narrow, name),
#else
#define BUILD_IN_USE(target, narrow, usable, name) BUILD_OF(target, name),
#endif

/* Until a target is chosen, the table leads to a function that chooses. */
#ifdef SWV_DISPATCHES
#define DISPATCHER(result, give, name, ...)                                                        \
    SIMD_TARGETS(DECLARE_BUILD, name)                                                              \
    static __attribute__((cold)) __typeof__(SWV_P(name)) SWV_P(first_##name);                      \
    static __typeof__(SWV_P(name)) *const name##_builds[] = {SWV_P(first_##name),                  \
                                                             SIMD_TARGETS(BUILD_IN_USE, name)};    \
    static result SWV_P(first_##name)(LIST(DECLARE, __VA_ARGS__))                                  \
    {                                                                                              \
        give name##_builds[swvi_choose_target()](LIST(PASS, __VA_ARGS__));                         \
    }                                                                                              \
    result SWV_P(name)(LIST(DECLARE, __VA_ARGS__))                                                 \
    {                                                                                              \
        give name##_builds[chosen_target()](LIST(PASS, __VA_ARGS__));                              \
    }
#else
#define DISPATCHER(result, give, name, ...) SIMD_TARGETS(DECLARE_BUILD, name)
#endif

/* FORM_KIND(type, name) for each of up to eight parameters, with commas between. */
#define LIST(form, ...) LIST_PICK(__VA_ARGS__, 8, 7, 6, 5, 4, 3, 2, 1, )(form, __VA_ARGS__)
#define LIST_PICK(a, b, c, d, e, f, g, h, count, ...) LIST_##count
#define LIST_1(form, first) LIST_APPLY(form, LIST_OPEN first)
#define LIST_2(form, first, ...) LIST_1(form, first), LIST_1(form, __VA_ARGS__)
#define LIST_3(form, first, ...) LIST_1(form, first), LIST_2(form, __VA_ARGS__)
#define LIST_4(form, first, ...) LIST_1(form, first), LIST_3(form, __VA_ARGS__)
#define LIST_5(form, first, ...) LIST_1(form, first), LIST_4(form, __VA_ARGS__)
#define LIST_6(form, first, ...) LIST_1(form, first), LIST_5(form, __VA_ARGS__)
#define LIST_7(form, first, ...) LIST_1(form, first), LIST_6(form, __VA_ARGS__)
#define LIST_8(form, first, ...) LIST_1(form, first), LIST_7(form, __VA_ARGS__)
#define LIST_OPEN(...) __VA_ARGS__
#define LIST_APPLY(...) LIST_FORM(__VA_ARGS__)
#define LIST_FORM(form, kind, type, name) form##_##kind(type, name)

#endif
