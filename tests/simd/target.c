/* Each test is a new process in which Swivel has not chosen its target yet. */
#include "support/test.h"

#include <swivel/swivel.h>

#include <stdlib.h>
#include <string.h>

TEST(the_target_under_test_is_the_one_in_use)
{
    const char *asked = getenv("SWIVEL_SIMD");
    ck_assert(asked ? strcmp(swv_simd_target(), asked) == 0 : cpu_runs(swv_simd_target()));
}

#ifndef SWIVEL_TEST_ONE_PROCESS

#include <pthread.h>

static const char *const TARGETS[] = {"baseline", "neon", "avx2", "avx512"};

/* The last that the CPU runs, up to the one that `limit` names. */
static const char *best_up_to(const char *limit)
{
    const char *best = NULL;
    for (size_t i = 0; i < (size_t)COUNT_OF(TARGETS); i++) {
        best = cpu_runs(TARGETS[i]) ? TARGETS[i] : best;
        if (limit && cpu_runs(limit) && strcmp(limit, TARGETS[i]) == 0)
            break;
    }
    return best;
}

TEST(best_target_is_the_default)
{
    unsetenv("SWIVEL_SIMD");
    ck_assert_str_eq(swv_simd_target(), best_up_to(NULL));
}

TEST_LOOP(environment_names_the_highest_target, 0, COUNT_OF(TARGETS))
{
    setenv("SWIVEL_SIMD", TARGETS[_i], 1);
    ck_assert_str_eq(swv_simd_target(), cpu_runs(TARGETS[_i]) ? TARGETS[_i] : best_up_to(NULL));
}

static const char *const no_targets[] = {"", "avx", "base", "baseline2"};

TEST_LOOP(name_of_no_target_changes_nothing, 0, COUNT_OF(no_targets))
{
    setenv("SWIVEL_SIMD", no_targets[_i], 1);
    ck_assert_str_eq(swv_simd_target(), best_up_to(NULL));
}

TEST(a_single_call_may_be_the_first)
{
    setenv("SWIVEL_SIMD", "baseline", 1);
    const swv_quat_f q = swv_quat_slerp_f((swv_quat_f){0, 0, 0, 1}, (swv_quat_f){0, 1, 0, 0}, 1);
    ck_assert(q.x == 0 && q.y == 1 && q.z == 0 && q.w == 0);
    unsetenv("SWIVEL_SIMD");
    ck_assert_str_eq(swv_simd_target(), "baseline");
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
    const char *expected = best_up_to(getenv("SWIVEL_SIMD"));
    for (size_t i = 0; i < THREAD_COUNT; i++) {
        ck_assert_int_eq(pthread_join(racers[i].thread, NULL), 0);
        ck_assert_str_eq(racers[i].target, expected);
        ck_assert(racers[i].sine == 1 && racers[i].cosine == 0);
    }
    pthread_barrier_destroy(&start);
}

#endif
