#include <stdlib.h>

#include "shape_reference.h"

enum { MOST = 300 };

static uint32_t triangles[6 * MOST];

static swv_status wrap(size_t *triangle_count, const vec3_r *points, size_t count)
{
    const size_t size = swv_convex_hull_scratch_size(count);
    void *scratch = malloc(size);
    const swv_status status =
        SWV_P(swv_convex_hull)(triangles, triangle_count, PACKED(points), count, scratch, size);
    free(scratch);
    return status;
}

/* Each edge is walked once each way. */
static void assert_closed(size_t count)
{
    static uint8_t walked[MOST][MOST];
    memset(walked, 0, sizeof walked);
    for (size_t i = 0; i < 3 * count; i++)
        REQUIRE(walked[triangles[i]][triangles[i - i % 3 + (i + 1) % 3]]++ == 0, "an edge repeats");
    for (size_t i = 0; i < 3 * count; i++)
        REQUIRE(walked[triangles[i - i % 3 + (i + 1) % 3]][triangles[i]], "an edge is open");
}

enum { CLOUD, SPHERE, LATTICE, TUBE, KINDS };

static ref_vec3 draw_point(rng *random, int kind)
{
    const ref_vec3 p = rng_vec3(random, 1);
    const long double turn = roundl(8 * p.x) * REF_PI / 8;
    if (kind == SPHERE)
        return ref_vec3_scale(p, 1 / ref_vec3_length(p));
    if (kind == LATTICE)
        return (ref_vec3){roundl(2 * p.x) / 2, roundl(2 * p.y) / 2, roundl(2 * p.z) / 2};
    return kind == TUBE ? (ref_vec3){cosl(turn), sinl(turn), roundl(p.z)} : p;
}

/* The lattice and the tube repeat points, and have many in a line or a plane. */
TEST_LOOP(a_hull_is_closed_and_holds_every_point, 0, KINDS)
{
    rng random = {1};
    for (int round = 0; round < UNLESS_EMULATED(20, 4); round++) {
        const size_t count = 20 + rng_below(&random, MOST - 20);
        const long double size = random_extreme(&random);
        const ref_quat turn = round % 2 ? rng_quat(&random) : (ref_quat){0, 0, 0, 1};
        vec3_r points[MOST];
        for (size_t i = 0; i < count; i++)
            points[i] =
                narrow_vec3(ref_vec3_scale(ref_quat_rotate(turn, draw_point(&random, _i)), size));
        size_t found = 0;
        ck_assert_int_eq(wrap(&found, points, count), SWV_OK);
        assert_closed(found);
        long double worst = 0;
        for (const uint32_t *t = triangles; t < triangles + 3 * found; t += 3) {
            const ref_vec3 back = ref_vec3_scale(widen_vec3(points[t[0]]), -1);
            const ref_vec3 normal = ref_vec3_cross(
                ref_vec3_scale(ref_vec3_add(widen_vec3(points[t[1]]), back), 1 / size),
                ref_vec3_scale(ref_vec3_add(widen_vec3(points[t[2]]), back), 1 / size));
            for (size_t i = 0; i < count; i++)
                worst = fmaxl(
                    worst, ref_vec3_dot(normal, ref_vec3_add(widen_vec3(points[i]), back)) / size);
        }
        /* Six times the volume that a point adds over a face, where the shape's is over 24. */
        ASSERT_WITHIN(worst, 5e-5L);
    }
}

TEST(a_cube_of_many_points_has_twelve_triangles)
{
    vec3_r points[125];
    for (int i = 0; i < 125; i++) {
        const int cell = (i * 7 + 62) % 125, row = cell / 5, layer = row / 5;
        points[i] = (vec3_r){(real)(cell % 5), (real)(row % 5), (real)layer};
    }
    size_t found = 0;
    ck_assert_int_eq(wrap(&found, points, 125), SWV_OK);
    ck_assert_uint_eq(found, 12);
}

TEST(flat_or_faulty_points_have_no_hull)
{
    vec3_r points[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, -1}, {1, 0, 0}}, same[4] = {{0}};
    size_t found = 7;
    ck_assert_int_eq(wrap(&found, points, 5), SWV_ERR_DEGENERATE);
    ck_assert_int_eq(wrap(&found, points, 0), SWV_ERR_DEGENERATE);
    ck_assert_int_eq(wrap(&found, same, 4), SWV_ERR_DEGENERATE);
    ck_assert_int_eq(SWV_P(swv_convex_hull)(triangles, &found, PACKED(points), 5, points, 1),
                     SWV_ERR_CAPACITY);
    points[4].z = REAL_NAN;
    ck_assert_int_eq(wrap(&found, points, 5), SWV_ERR_NOT_FINITE);
    ck_assert(found == 7 && swv_convex_hull_scratch_size(SIZE_MAX / 2) == 0);
}

TEST(a_nearly_flat_disc_keeps_all_its_corners)
{
    enum { CORNERS = 32 };
    rng random = {2};
    for (int round = 0; round < 40; round++) {
        const ref_quat turn = rng_quat(&random);
        vec3_r points[CORNERS];
        for (int i = 0; i < CORNERS; i++) {
            const long double angle = i * 6.283185307179586L / CORNERS;
            const ref_vec3 point = {cosl(angle), sinl(angle), 1e-5L * rng_below(&random, 2)};
            points[i] = narrow_vec3(ref_quat_rotate(turn, point));
        }
        size_t found = 0;
        ck_assert_int_eq(wrap(&found, points, CORNERS), SWV_OK);
        ck_assert_uint_eq(found, 2 * CORNERS - 4);
    }
}
