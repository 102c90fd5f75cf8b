/* Bad input gets the status that names its cause, and the output stays as it was. */
#include "shape_reference.h"
#include "support/refusal.h"

static const shape_r BALL = {.type = SWV_SHAPE_SPHERE, .radius = 1};
static const shape_r NAN_BALL = {.type = SWV_SHAPE_SPHERE, .radius = REAL_NAN};
static const mat4_r IDENTITY = {{[0] = 1, [5] = 1, [10] = 1, [15] = 1}};
static const mat4_r NAN_WORLD = {{[0] = REAL_NAN, [5] = 1, [10] = 1, [15] = 1}};

TEST(a_body_needs_a_pose_and_a_finite_node)
{
    const rigid_r rest = {.rotation = {0, 0, 0, 1}}, no_rotation = {.position = {1, 2, 3}};
    const rigid_r nowhere = {{REAL_NAN, 0, 0}, rest.rotation};
    mat4_r local = IDENTITY;
    ASSERT_REFUSED(SWV_ERR_NOT_FINITE, local,
                   SWV_P(swv_body_to_local_mat4)(&local, &nowhere, &IDENTITY, NULL));
    ASSERT_REFUSED(SWV_ERR_DEGENERATE, local,
                   SWV_P(swv_body_to_local_mat4)(&local, &no_rotation, &IDENTITY, NULL));
    ASSERT_REFUSED(SWV_ERR_NOT_FINITE, local,
                   SWV_P(swv_body_to_local_mat4)(&local, &rest, &NAN_WORLD, NULL));
    placement_r placed = {0};
    ASSERT_REFUSED(SWV_ERR_NOT_FINITE, placed,
                   SWV_P(swv_shape_place_in_body)(&placed, &BALL, NULL, &NAN_WORLD));
}

TEST(a_hull_needs_a_shape_and_enough_segments)
{
    vec3_r points[64] = {{1, 2, 3}};
    const mat3_r nan_stretch = {{REAL_NAN}};
    ASSERT_REFUSED(SWV_ERR_NOT_FINITE, points,
                   SWV_P(swv_shape_hull)(points, COUNT_OF(points), &NAN_BALL, NULL, 4));
    ASSERT_REFUSED(SWV_ERR_ARGUMENT, points,
                   SWV_P(swv_shape_hull)(points, COUNT_OF(points), &BALL, NULL, 2));
    ASSERT_REFUSED(SWV_ERR_NOT_FINITE, points,
                   SWV_P(swv_shape_hull)(points, COUNT_OF(points), &BALL, &nan_stretch, 4));
    ck_assert_uint_eq(swv_shape_hull_count(SWV_SHAPE_MESH, 8), 0);
}

TEST(a_shape_that_is_or_becomes_infinite_is_refused)
{
    SWV_P(swv_bounds) box = {0};
    ASSERT_REFUSED(SWV_ERR_NOT_FINITE, box, SWV_P(swv_shape_bounds)(&box, &NAN_BALL, &IDENTITY));
    ASSERT_REFUSED(SWV_ERR_NOT_FINITE, box, SWV_P(swv_shape_bounds)(&box, &BALL, &NAN_WORLD));

    const swv_frame_change to_centimetres = {
        {SWV_AXIS_POS_X, SWV_AXIS_POS_Y, SWV_AXIS_POS_Z}, .multiplier = 100, .divisor = 1};
    shape_r huge = {.type = SWV_SHAPE_SPHERE, .radius = REAL_MAX / 8};
    mat4_r offset = IDENTITY;
    ASSERT_REFUSED(SWV_ERR_NOT_FINITE, huge,
                   SWV_P(swv_reframe_shape)(&huge, &offset, &to_centimetres));

    const mat4_r enlarged = {{[0] = 100, [5] = 100, [10] = 100, [15] = 1}};
    placement_r placed = {0};
    ASSERT_REFUSED(SWV_ERR_NOT_FINITE, placed, SWV_P(swv_shape_place)(&placed, &huge, &enlarged));
}

TEST(an_offset_cannot_follow_a_flattened_mesh)
{
    const mat4_r flat = {{[0] = 1, [5] = 1, [15] = 1}};
    mat4_r offset = IDENTITY;
    ASSERT_REFUSED(SWV_ERR_SINGULAR, offset, SWV_P(swv_shape_offset_bake_shared)(&offset, &flat));
}
