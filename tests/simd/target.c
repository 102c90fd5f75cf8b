/* Each test is a new process in which Swivel has not chosen its target yet. */
#include "support/test.h"

#include <swivel/swivel.h>

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static const char *best_target(void)
{
#ifdef __aarch64__
    return "neon";
#else
    return cpu_has_avx2() ? "avx2" : "baseline";
#endif
}

TEST(best_target_is_the_default)
{
    unsetenv("SWIVEL_SIMD");
    ck_assert_str_eq(swv_simd_target(), best_target());
}

TEST(environment_forces_the_baseline)
{
    setenv("SWIVEL_SIMD", "baseline", 1);
    ck_assert_str_eq(swv_simd_target(), "baseline");
}

static const char *const not_lower[] = {"avx2", "neon", "", "avx512", "base", "baseline2"};

TEST_LOOP(name_of_no_lower_target_changes_nothing, 0, COUNT_OF(not_lower))
{
    setenv("SWIVEL_SIMD", not_lower[_i], 1);
    ck_assert_str_eq(swv_simd_target(), best_target());
}

TEST(target_is_chosen_once)
{
    unsetenv("SWIVEL_SIMD");
    const char *first = swv_simd_target();
    setenv("SWIVEL_SIMD", "baseline", 1);
    ck_assert_str_eq(swv_simd_target(), first);
}

enum { THREAD_COUNT = 8 };

typedef struct racer {
    pthread_t thread;
    pthread_barrier_t *start;
    float sine, cosine;
    const char *target;
} racer;

static void *race(void *argument)
{
    racer *self = argument;
    const float angle = 90;
    pthread_barrier_wait(self->start);
    swv_sincos_deg_n_f(&self->sine, sizeof angle, &self->cosine, sizeof angle, &angle, 0, 1);
    self->target = swv_simd_target();
    return NULL;
}

TEST_LOOP(threads_that_race_to_the_first_batch_agree, 0, 10)
{
    pthread_barrier_t start;
    ck_assert_int_eq(pthread_barrier_init(&start, NULL, THREAD_COUNT), 0);
    racer racers[THREAD_COUNT];
    for (size_t i = 0; i < THREAD_COUNT; i++) {
        racers[i] = (racer){.start = &start};
        ck_assert_int_eq(pthread_create(&racers[i].thread, NULL, race, &racers[i]), 0);
    }
    const char *forced = getenv("SWIVEL_SIMD");
    const char *expected = forced && strcmp(forced, "baseline") == 0 ? forced : best_target();
    for (size_t i = 0; i < THREAD_COUNT; i++) {
        ck_assert_int_eq(pthread_join(racers[i].thread, NULL), 0);
        ck_assert_str_eq(racers[i].target, expected);
        ck_assert(racers[i].sine == 1 && racers[i].cosine == 0);
    }
    pthread_barrier_destroy(&start);
}
