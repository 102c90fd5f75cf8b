#include "support/matrix_reference.h"
#include "support/precision.h"

typedef SWV_P(swv_viewport) viewport_r;

/* Each pair of a view axis and a depth range, as a loop index. */
enum { CONVENTIONS = 4 };

static const viewport_r TOP_DOWN = {10, 620, 800, -600};

/* The point at (x, y) and `distance` along the view must land on `expected`. */
static void assert_lands(const mat4_r *m, int convention, ref_vec3 point, ref_vec3 expected)
{
    point.z *= convention / 2 == SWV_VIEW_PLUS_Z ? 1 : -1;
    if (convention % 2 == SWV_DEPTH_MINUS_ONE_TO_ONE)
        expected.z = 2 * expected.z - 1;
    ASSERT_WITHIN(ref_vec3_distance(ref_mat4_coordinates(widen_mat4(*m), point), expected),
                  EPSILONS(8));
}

TEST_LOOP(perspective_maps_the_frustum_to_the_unit_box, 0, CONVENTIONS)
{
    static const real planes[][2] = {{1, 100},      {50, 2},           {3, INFINITY},
                                     {INFINITY, 3}, {3, REAL_MAX},     {10, REAL_MAX / 4},
                                     {REAL_MAX, 3}, {REAL_MAX / 4, 10}};
    for (size_t i = 0; i < COUNT_OF(planes); i++) {
        mat4_r m;
        ck_assert_int_eq(
            SWV_P(swv_mat4_perspective)(&m, 1, 2, planes[i][0], planes[i][1], _i / 2, _i % 2),
            SWV_OK);
        for (int plane = 0; plane < 2; plane++) {
            const ref_vec3 corner = {2 * tanl(0.5L), -tanl(0.5L), 1};
            assert_lands(&m, _i, ref_vec3_scale(corner, fminl(planes[i][plane], 1e30L)),
                         (ref_vec3){1, -1, plane});
        }
    }
}

TEST_LOOP(orthographic_maps_the_box_to_the_unit_box, 0, CONVENTIONS)
{
    mat4_r m;
    ck_assert_int_eq(SWV_P(swv_mat4_orthographic)(&m, -1, 4, 2, 9, -3, 8, _i / 2, _i % 2), SWV_OK);
    assert_lands(&m, _i, (ref_vec3){-1, 2, -3}, (ref_vec3){-1, -1, 0});
    assert_lands(&m, _i, (ref_vec3){4, 9, 8}, (ref_vec3){1, 1, 1});
}

TEST(projections_refuse_bad_arguments)
{
    mat4_r m = SWV_P(swv_mat4_identity)();
    ck_assert_int_eq(SWV_P(swv_mat4_perspective)(&m, 60, 1, 1, 2, 0, 0), SWV_ERR_ARGUMENT);
    ck_assert_int_eq(SWV_P(swv_mat4_perspective)(&m, 1, 1, 0, 2, 0, 0), SWV_ERR_ARGUMENT);
    ck_assert_int_eq(SWV_P(swv_mat4_perspective)(&m, 1, 1, 2, 2, 0, 0), SWV_ERR_ARGUMENT);
    ck_assert_int_eq(SWV_P(swv_mat4_perspective)(&m, 1, 1, 1, 2, 2, 0), SWV_ERR_ARGUMENT);
    ck_assert_int_eq(SWV_P(swv_mat4_perspective)(&m, 1, REAL_NAN, 1, 2, 0, 0), SWV_ERR_NOT_FINITE);
    ck_assert_int_eq(SWV_P(swv_mat4_orthographic)(&m, 1, 1, 0, 1, 0, 1, 0, 0), SWV_ERR_ARGUMENT);
    ck_assert_int_eq(SWV_P(swv_mat4_orthographic)(&m, 0, 1, 0, 1, 0, INFINITY, 0, 0),
                     SWV_ERR_NOT_FINITE);
    ASSERT_WITHIN(mat4_error(m, ref_mat4_identity()), 0);

    vec3_r point = {1, 2, 3};
    ck_assert_int_eq(SWV_P(swv_mat4_unproject)(&point, &m, point, (viewport_r){0, 0, 0, 1}, 0),
                     SWV_ERR_ARGUMENT);
    ck_assert_int_eq(SWV_P(swv_mat4_unproject)(&point, &m, point, TOP_DOWN, 2), SWV_ERR_ARGUMENT);
    ck_assert(isnan(SWV_P(swv_mat4_project)(&m, point, TOP_DOWN, 2).z));
    m.m[0] = 0;
    ck_assert_int_eq(SWV_P(swv_mat4_unproject)(&point, &m, point, TOP_DOWN, 0), SWV_ERR_SINGULAR);
    ASSERT_WITHIN(vec3_error(point, (ref_vec3){1, 2, 3}), 0);
    ck_assert_uint_eq(
        SWV_P(swv_mat4_unproject_n)(PACKED(&point), PACKED(&point), 1, &m, TOP_DOWN, 0), 1);
    ck_assert(isnan(point.x) && isnan(point.y) && isnan(point.z));

    ck_assert_int_eq(SWV_P(swv_mat4_frustum)(&m, 1, 1, 0, 1, 1, 2, 0, 0), SWV_ERR_ARGUMENT);
    ck_assert_int_eq(SWV_P(swv_mat4_frustum)(&m, 0, 1, 0, 1, 0, 2, 0, 0), SWV_ERR_ARGUMENT);
    ck_assert_int_eq(SWV_P(swv_mat4_frustum)(&m, 0, 1, 0, 1, INFINITY, 2, 0, 0),
                     SWV_ERR_NOT_FINITE);
    const vec3_r eye = {1, 2, 3}, above = {1, 5, 3}, up = {0, 1, 0};
    ck_assert_int_eq(SWV_P(swv_mat4_view)(&m, eye, above, up, 0), SWV_ERR_DEGENERATE);
    ck_assert_int_eq(SWV_P(swv_mat4_view)(&m, eye, eye, up, 0), SWV_ERR_DEGENERATE);
    ck_assert_int_eq(SWV_P(swv_mat4_view)(&m, eye, up, up, 2), SWV_ERR_ARGUMENT);
}

TEST_LOOP(a_frustum_off_centre_maps_to_the_unit_box, 0, CONVENTIONS)
{
    static const real far_planes[] = {20, 1, INFINITY};
    for (size_t i = 0; i < COUNT_OF(far_planes); i++) {
        mat4_r m;
        ck_assert_int_eq(SWV_P(swv_mat4_frustum)(&m, -1, 4, 2, 9, 2, far_planes[i], _i / 2, _i % 2),
                         SWV_OK);
        assert_lands(&m, _i, (ref_vec3){-1, 2, 2}, (ref_vec3){-1, -1, 0});
        assert_lands(&m, _i, ref_vec3_scale((ref_vec3){4, 9, 2}, fminl(far_planes[i], 1e30L) / 2),
                     (ref_vec3){1, 1, 1});
    }
}

TEST_LOOP(a_view_has_its_target_ahead_and_is_upright, SWV_VIEW_MINUS_Z, SWV_VIEW_PLUS_Z + 1)
{
    rng random = {5};
    for (int i = 0; i < SAMPLES; i++) {
        const vec3_r eye = random_vec3(&random), up = random_vec3(&random),
                     target = random_vec3(&random);
        mat4_r view;
        REQUIRE(SWV_P(swv_mat4_view)(&view, eye, target, up, _i) == SWV_OK, "refused");
        const ref_mat4 m = widen_mat4(view);
        const long double distance = vec3_error(eye, widen_vec3(target));
        ASSERT_WITHIN(ref_vec3_length(ref_mat4_point(m, widen_vec3(eye))), EPSILONS(8));
        ASSERT_WITHIN(
            ref_vec3_distance(ref_mat4_point(m, widen_vec3(target)),
                              (ref_vec3){0, 0, _i == SWV_VIEW_PLUS_Z ? distance : -distance}),
            EPSILONS(16));
        const ref_vec3 top = ref_mat4_point(m, ref_vec3_add(widen_vec3(eye), widen_vec3(up)));
        ASSERT_WITHIN(fabsl(top.x), EPSILONS(16));
        REQUIRE(top.y > 0 && ref_mat4_determinant(m) > 0, "upside down or mirrored");
    }
}

/* Odd loops reverse the depth. Under a view, rounding leaves w a little off zero there. */
TEST_LOOP(a_plane_at_infinity_has_no_points, 0, 2 * CONVENTIONS)
{
    rng random = {6};
    const int convention = _i / 2, depth = convention % 2;
    const real horizon = _i % 2 ? 0 : 1, near_plane = (real)0.1;
    mat4_r lens;
    ck_assert_int_eq(SWV_P(swv_mat4_perspective)(&lens, 1, 2, _i % 2 ? INFINITY : near_plane,
                                                 _i % 2 ? near_plane : INFINITY, convention / 2,
                                                 depth),
                     SWV_OK);
    for (int i = 0; i < 100; i++) {
        const mat4_r view = narrow_mat4(
            ref_mat4_from_trs(rng_vec3(&random, 30), rng_quat(&random), (ref_vec3){1, 1, 1}));
        const mat4_r m = SWV_P(swv_mat4_mul)(&lens, &view);
        vec3_r points[] = {{100, 200, horizon}, {100, 200, (real)0.5}, {REAL_NAN, 0, 0}},
               single = {1, 2, 3};
        REQUIRE(SWV_P(swv_mat4_unproject)(&single, &m, points[0], TOP_DOWN, depth) ==
                        SWV_ERR_NOT_FINITE &&
                    single.x == 1,
                "a point at infinity");
        REQUIRE(SWV_P(swv_mat4_unproject)(&single, &m, points[1], TOP_DOWN, depth) == SWV_OK,
                "refused");
        REQUIRE(SWV_P(swv_mat4_unproject_n)(PACKED(points), PACKED(points), 3, &m, TOP_DOWN,
                                            depth) == 2,
                "the count");
        REQUIRE(isnan(points[0].x) && isnan(points[2].z), "no mark");
        ASSERT_WITHIN(vec3_error(points[1], widen_vec3(single)), EPSILONS(256));
    }
}

static void assert_round_trip(const mat4_r *m, vec3_r point, swv_depth_range depth)
{
    const ref_vec3 device = ref_mat4_coordinates(widen_mat4(*m), widen_vec3(point));
    const ref_vec3 expected = {10 + 400 * (device.x + 1), 20 + 300 * (1 - device.y),
                               depth == SWV_DEPTH_ZERO_TO_ONE ? device.z : (device.z + 1) / 2};
    vec3_r screen[FORM_COUNT], back[FORM_COUNT];
    screen[SINGLE] = SWV_P(swv_mat4_project)(m, point, TOP_DOWN, depth);
    SWV_P(swv_mat4_project_n)(PACKED(&screen[BATCHED]), PACKED(&point), 1, m, TOP_DOWN, depth);
    REQUIRE(SWV_P(swv_mat4_unproject)(&back[SINGLE], m, screen[SINGLE], TOP_DOWN, depth) == SWV_OK,
            "single");
    REQUIRE(SWV_P(swv_mat4_unproject_n)(PACKED(&back[BATCHED]), PACKED(&screen[BATCHED]), 1, m,
                                        TOP_DOWN, depth) == 0,
            "batch");
    for (int form = 0; form < FORM_COUNT; form++) {
        ASSERT_WITHIN(vec3_error(screen[form], expected) / 1000, EPSILONS(4));
        ASSERT_WITHIN(fabsl(screen[form].z - expected.z), EPSILONS(4));
        /* At a distance of 6, with the near plane at 1, an error in depth grows 36-fold. */
        ASSERT_WITHIN(vec3_error(back[form], widen_vec3(point)), EPSILONS(4 * 36));
    }
}

TEST_LOOP(points_go_to_the_screen_and_back, 0, CONVENTIONS)
{
    rng random = {1};
    mat4_r lens;
    ck_assert_int_eq(SWV_P(swv_mat4_perspective)(&lens, 1, 2, 1, 50, _i / 2, _i % 2), SWV_OK);
    const ref_vec3 ahead = {0, 0, _i / 2 == SWV_VIEW_PLUS_Z ? 4 : -4};
    for (int i = 0; i < 500; i++) {
        const ref_mat4 view = ref_mat4_from_trs(ahead, rng_quat(&random), (ref_vec3){1, 1, 1});
        const mat4_r m = narrow_mat4(ref_mat4_mul(widen_mat4(lens), view));
        assert_round_trip(&m, random_vec3(&random), _i % 2);
    }
}

static const mat4_r LENS = {{[0] = 1, [5] = 2, [10] = -1, [11] = -1, [14] = -2}};

TEST_LOOP(zero_w_gives_infinities_and_no_nan, SINGLE, FORM_COUNT)
{
    const vec3_r point = {3, 0, 0};
    vec3_r out = SWV_P(swv_mat4_transform_coordinates)(&LENS, point);
    if (_i == BATCHED)
        SWV_P(swv_mat4_transform_coordinates_n)(PACKED(&out), PACKED(&point), 1, &LENS);
    ck_assert(isinf(out.x) && out.y == 0 && isinf(out.z));
}

TEST_UNARY_BATCH_WITH(mat4_transform_coordinates_n, vec3_r, vec3_r, fill_vec3, &LENS)
TEST_UNARY_BATCH_WITH(mat4_project_n, vec3_r, vec3_r, fill_vec3, &LENS, TOP_DOWN,
                      SWV_DEPTH_ZERO_TO_ONE)
TEST_UNARY_BATCH_WITH(mat4_unproject_n, vec3_r, vec3_r, fill_vec3, &LENS, TOP_DOWN,
                      SWV_DEPTH_MINUS_ONE_TO_ONE)
