/* Triangles cover a polygon exactly when their unsigned areas add up to its shoelace area. */
#include "support/precision.h"

#include <stdlib.h>

enum { HUGE_COUNT = UNLESS_EMULATED(100000, 30000) };
static vec3_r points[HUGE_COUNT];
static uint32_t corners[HUGE_COUNT], triangles[3 * HUGE_COUNT];

/* Returns whether the polygon was left to a fan. */
static bool triangulate(uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        corners[i] = i;
    const swv_polygons polygon = {corners, (const uint32_t[]){0, count}, 1, count};
    const size_t size = swv_polygons_triangulate_scratch_size(&polygon);
    char *scratch = malloc(size + 1);
    size_t fanned = SIZE_MAX;
    const swv_status status = SWV_P(swv_polygons_triangulate)(triangles, &polygon, PACKED(points),
                                                              scratch + 1, size, &fanned);
    free(scratch);
    REQUIRE(status == SWV_OK && swv_polygons_triangle_count(&polygon) == count - 2, "failed");
    for (size_t i = 0; i < count - 2; i++) {
        const uint32_t *t = &triangles[3 * i];
        REQUIRE(t[0] < count && t[1] < count && t[2] < count, "corner out of range");
        REQUIRE((t[0] < t[1]) + (t[1] < t[2]) + (t[2] < t[0]) == 2, "winding is not kept");
    }
    REQUIRE(fanned <= 1, "%zu of one polygon are fanned", fanned);
    return fanned == 1;
}

static long double shoelace(const uint32_t *outline, size_t count)
{
    long double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += ref_vec3_cross(widen_vec3(points[outline[i]]),
                              widen_vec3(points[outline[(i + 1) % count]]))
                   .z;
    return fabsl(sum) / 2;
}

static void expect_exact_cover(uint32_t count)
{
    REQUIRE(!triangulate(count), "%u corners are left to a fan", count);
    long double sum = 0;
    for (size_t i = 0; i < count - 2; i++)
        sum += shoelace(&triangles[3 * i], 3);
    const long double area = shoelace(corners, count);
    REQUIRE(fabsl(sum - area) <= 1e-12L * area, "%u corners: %Lg for %Lg", count, sum, area);
}

static const struct {
    uint32_t count;
    signed char xy[40];
} SHAPES[] = {
    {4, {0, 0, 4, 0, 1, 1, 0, 4}},                                      /* dart */
    {8, {0, 0, 1, 0, 2, 0, 2, 1, 1, 1, 1, 2, 0, 2, 0, 1}},              /* collinear */
    {8, {0, 0, 4, 0, 4, 0, 4, 4, 2, 1, 2, 1, 2, 1, 0, 4}},              /* repeated */
    {7, {0, 0, 4, 0, 4, 4, 2, 4, 2, 1, 2, 4, 0, 4}},                    /* slit */
    {7, {0, 0, 4, 0, 4, 4, 2, 4, 2, 8, 2, 4, 0, 4}},                    /* whisker */
    {10, {0, 0, 6, 0, 6, 6, 0, 6, 0, 0, 2, 2, 2, 4, 4, 4, 4, 2, 2, 2}}, /* keyhole */
    {8, {0, 0, 6, 0, 6, 6, 0, 6, 0, 0, 2, 4, 4, 4, 4, 2}},              /* touching hole */
    {8, {0, 0, 2, 0, 2, 2, 4, 2, 4, 4, 2, 4, 2, 2, 0, 2}},              /* pinched */
    {15, {0, 0, 9, 0, 9, 9, 0, 9, 0, 0, 1, 2, 1, 4, 3,
          4, 5, 6, 5, 8, 7, 6, 5, 6, 3, 4, 3, 2, 1, 2}}, /* two holes */
    {5, {0, 0, 1, 1, 2, 2, 3, 3, 4, 4}},                 /* no area */
};

TEST_LOOP(awkward_outlines_are_covered_from_any_start, 0, COUNT_OF(SHAPES))
{
    const uint32_t count = SHAPES[_i].count;
    for (uint32_t variant = 0; variant < 4 * count; variant++) {
        for (uint32_t k = 0; k < count; k++) {
            const size_t from = (variant / 4 + (variant & 1 ? count - k : k)) % count;
            const real x = SHAPES[_i].xy[2 * from];
            const real y = SHAPES[_i].xy[2 * from + 1];
            points[k] = (vec3_r){x, y, variant & 2 ? 3 * x - y : 0};
        }
        expect_exact_cover(count);
    }
}

static void make_star(uint32_t count, rng *random)
{
    for (uint32_t k = 0; k < count; k++) {
        const double angle = 2 * M_PI * k / count;
        const double radius = rng_uniform(random, 0.2, 1);
        points[k] = (vec3_r){(real)(radius * cos(angle)), (real)(radius * sin(angle)), 0};
    }
}

/* Columns of whole heights above and below an axis: full of collinear and repeated points. */
static void make_skyline(uint32_t columns, rng *random)
{
    for (uint32_t k = 0; k < 2 * columns; k++) {
        const real side = k < columns ? 1 : -1;
        const real x = (real)(k < columns ? k : 2 * columns - k);
        const real y = side * (real)(1 + rng_below(random, 4));
        points[(size_t)2 * k] = (vec3_r){x, y, 0};
        points[2 * k + 1] = (vec3_r){x + side, y, 0};
    }
}

TEST(random_outlines_are_covered)
{
    rng random = {4};
    for (uint32_t i = 0; i < SAMPLES; i++) {
        make_star(3 + i % 90, &random);
        expect_exact_cover(3 + i % 90);
        make_skyline(1 + i % 20, &random);
        expect_exact_cover(4 * (1 + i % 20));
    }
}

TEST(a_bent_polygon_is_cut_along_its_mean_normal)
{
    rng random = {5};
    for (uint32_t k = 0; k < 40; k += 2) {
        const double angle = M_PI * k / 40;
        const double radius = rng_uniform(&random, 0.2, 1);
        /* Opposite corners have one height, so the mean normal is the z axis. */
        const vec3_r p = {(real)(radius * cos(angle)), (real)(radius * sin(angle)),
                          random_real(&random)};
        points[k / 2] = p;
        points[k / 2 + 20] = (vec3_r){-p.x, -p.y, p.z};
    }
    expect_exact_cover(40);
}

TEST(a_huge_star_is_covered)
{
    make_star(HUGE_COUNT, &(rng){6});
    expect_exact_cover(HUGE_COUNT);
}

TEST(a_huge_skyline_is_covered)
{
    make_skyline(HUGE_COUNT / 4, &(rng){7});
    expect_exact_cover(HUGE_COUNT);
}

TEST(tangled_outlines_still_get_their_triangles)
{
    rng random = {8};
    for (uint32_t k = 0; k < HUGE_COUNT; k++)
        points[k] = random_vec3(&random);
    ck_assert_msg(triangulate(HUGE_COUNT), "the fan is not reported");
    for (uint32_t count = 3; count < 60; count++)
        triangulate(count);
    points[2].x = REAL_NAN;
    for (uint32_t count = 3; count < 60; count++)
        triangulate(count);
}
