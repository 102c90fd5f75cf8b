/* ./dev bench --wasm runs this on libswivel with SIMD and without. For each row it prints the
 * nanoseconds of an item in a batch, and in a loop of single calls, once their results agree. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include <swivel/core.h>

enum { COUNT = 1024, PASSES = 100, TRIALS = 25, ORDER = SWV_INTRINSIC_YXZ };

static swv_vec3_f angles[COUNT];
static swv_quat_f a[COUNT], b[COUNT];
static swv_trs_f trs[COUNT];
static swv_mat4_f m[COUNT];
static swv_pivot_chain_f chains[COUNT];
static float t[COUNT];

#define ALL(array) array, sizeof *(array)

/* X(id, name, type, the batch into `out`, the single call for item i) */
#define ROWS(X)                                                                                    \
    X(from_euler, "Euler to quaternion", swv_quat_f,                                               \
      swv_quat_from_euler_n_f(ALL(out), ALL(angles), COUNT, ORDER),                                \
      swv_quat_from_euler_f(angles[i], ORDER))                                                     \
    X(to_euler, "quaternion to Euler", swv_vec3_f,                                                 \
      swv_quat_to_euler_n_f(ALL(out), ALL(a), COUNT, ORDER), swv_quat_to_euler_f(a[i], ORDER))     \
    X(product, "quaternion product", swv_quat_f,                                                   \
      swv_quat_mul_n_f(ALL(out), ALL(a), ALL(b), COUNT), swv_quat_mul_f(a[i], b[i]))               \
    X(slerp, "slerp", swv_quat_f, swv_quat_slerp_n_f(ALL(out), ALL(a), ALL(b), ALL(t), COUNT),     \
      swv_quat_slerp_f(a[i], b[i], t[i]))                                                          \
    X(compose, "TRS to matrix", swv_mat4_f, swv_trs_to_mat4_n_f(ALL(out), ALL(trs), COUNT),        \
      swv_trs_to_mat4_f(&trs[i]))                                                                  \
    X(split, "matrix to TRS", swv_trs_f, swv_mat4_to_trs_n_f(ALL(out), ALL(m), COUNT, 0, NULL),    \
      swv_mat4_to_trs_f(&m[i], 0, NULL))                                                           \
    X(chain, "pivot chain to matrix", swv_mat4_f,                                                  \
      swv_pivot_chain_to_mat4_n_f(ALL(out), ALL(chains), COUNT),                                   \
      swv_pivot_chain_to_mat4_f(&chains[i]))                                                       \
    X(matrices, "4x4 product", swv_mat4_f, swv_mat4_mul_n_f(ALL(out), ALL(m), m, 0, COUNT),        \
      swv_mat4_mul_f(&m[i], m))                                                                    \
    X(points, "points by a matrix", swv_vec3_f,                                                    \
      swv_mat4_transform_points_n_f(ALL(out), ALL(angles), COUNT, m),                              \
      swv_mat4_transform_point_f(m, angles[i]))

#define DEFINE(id, name, type, batch, single)                                                      \
    static void id##_batch(void *to)                                                               \
    {                                                                                              \
        type *out = to;                                                                            \
        batch;                                                                                     \
    }                                                                                              \
    static void id##_singles(void *to)                                                             \
    {                                                                                              \
        for (size_t i = 0; i < COUNT; i++)                                                         \
            ((type *)to)[i] = single;                                                              \
    }
ROWS(DEFINE)

static double seconds_now(void)
{
    struct timespec now;
    (void)timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* The quickest trial. The pointer is volatile, so that no pass can be left out. */
static double nanoseconds(void (*volatile run)(void *), void *out)
{
    double least = HUGE_VAL;
    for (int trial = 0; trial < TRIALS; trial++) {
        const double start = seconds_now();
        for (int pass = 0; pass < PASSES; pass++)
            run(out);
        least = fmin(least, seconds_now() - start);
    }
    return 1e9 * least / (PASSES * COUNT);
}

static void measure(const char *name, size_t size, void (*batch)(void *), void (*singles)(void *))
{
    static float got[16 * COUNT], expected[16 * COUNT];
    const double together = nanoseconds(batch, got), apart = nanoseconds(singles, expected);
    for (size_t i = 0; i < size / sizeof(float) * COUNT; i++) {
        if (!(fabsf(got[i] - expected[i]) < 1e-4F)) {
            fprintf(stderr, "%s: the batch and the single call disagree\n", name);
            exit(EXIT_FAILURE);
        }
    }
    printf("%s\t%.3f\t%.3f\n", name, together, apart);
}

static swv_vec3_f spread(size_t i, float size)
{
    const float x = (float)i;
    return (swv_vec3_f){size * sinf(1.7F * x), size * sinf(2.3F * x), size * sinf(3.1F * x)};
}

int main(void)
{
    for (size_t i = 0; i < COUNT; i++) {
        angles[i] = spread(i, 1.4F);
        a[i] = swv_quat_from_euler_f(angles[i], ORDER);
        b[i] = swv_quat_from_euler_f(spread(i + COUNT, 3), ORDER);
        t[i] = (float)i / COUNT;
        trs[i] = (swv_trs_f){spread(i, 2), a[i], {1, 1 + t[i], 2}};
        m[i] = swv_trs_to_mat4_f(&trs[i]);
        chains[i] = swv_pivot_chain_identity_f();
        chains[i].rotation_pivot = angles[i];
        chains[i].pre_rotation_deg = spread(i + 1, 90);
        chains[i].rotation_deg = spread(i + 2, 180);
    }
#define MEASURE(id, name, type, batch, single)                                                     \
    measure(name, sizeof(type), id##_batch, id##_singles);
    ROWS(MEASURE)
    return EXIT_SUCCESS;
}
